import { KEYS } from '../../browser-data/keys.ts';
import { startPage } from '../common.ts';
import { showFields } from '../dialog.ts';
import { onClick, onContent, onKeys } from '../events.ts';
import { watchParts } from '../lazy-parts.ts';
import { openPalette } from '../palette.ts';
import { enableProjectsPanel, stepSession } from '../projects-panel.ts';
import { revealTarget } from '../reveal.ts';

// This runs before the page is parsed, so that the chosen theme is there from the first paint.
startPage();

onContent(enableProjectsPanel);
onContent(() => watchParts(document));
document.addEventListener('DOMContentLoaded', () => void revealTarget());
addEventListener('hashchange', () => void revealTarget());

onClick('[data-action="palette"]', openPalette);
onKeys({
  '/': openPalette,
  '?': () => showFields('Keys', KEYS),
  '[': () => void stepSession(-1),
  ']': () => void stepSession(1),
});
document.addEventListener('keydown', (event) => {
  if (event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  openPalette();
});
