import { onClick, onKeys } from '../events.ts';
import { enableDepth } from '../session/depth.ts';
import { sessionFinder } from '../session/find.ts';
import { enableSessionKeys } from '../session/keys.ts';
import { enableOutline } from '../session/outline.ts';
import { isOpenedForText, sendTextToParent } from '../session/text.ts';
import { enableMessageTools } from '../session/tools.ts';

if (isOpenedForText()) {
  void sendTextToParent();
} else {
  const find = sessionFinder();
  enableDepth();
  enableSessionKeys();
  enableMessageTools();
  enableOutline();
  onClick('[data-action="find"]', find);
  onKeys({ f: find });
}
