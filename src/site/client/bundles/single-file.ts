import { startPage } from '../common.ts';
import { revealTarget } from '../reveal.ts';
import { enableDepth } from '../session/depth.ts';
import { enableSessionKeys } from '../session/keys.ts';
import { enableMessageTools } from '../session/tools.ts';

startPage();
enableDepth();
enableSessionKeys();
enableMessageTools();
document.addEventListener('DOMContentLoaded', () => void revealTarget());
addEventListener('hashchange', () => void revealTarget());
