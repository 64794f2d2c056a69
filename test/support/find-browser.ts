import { statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const WINDOWS_FOLDERS = ['PROGRAMFILES', 'PROGRAMFILES(X86)'].flatMap(
  (name) => process.env[name] ?? [],
);

const BROWSERS = {
  Chromium: {
    commands: ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'chrome'],
    macOS: [
      'Google Chrome.app/Contents/MacOS/Google Chrome',
      'Chromium.app/Contents/MacOS/Chromium',
    ],
    windows: ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'],
  },
  Firefox: {
    commands: ['firefox-esr', 'firefox'],
    macOS: ['Firefox.app/Contents/MacOS/firefox'],
    windows: ['Mozilla Firefox/firefox.exe'],
  },
};

function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The program of `Chromium` or `Firefox`, on PATH or where its installer puts it. */
export function findBrowser(name) {
  const { commands, macOS, windows } = BROWSERS[name];
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return [
    ...commands.flatMap((command) => folders.map((folder) => join(folder, command + suffix))),
    ...macOS.map((path) => join('/Applications', path)),
    ...WINDOWS_FOLDERS.flatMap((folder) => windows.map((path) => join(folder, path))),
  ].find(isFile);
}
