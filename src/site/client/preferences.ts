type Name = 'theme' | 'depth';

// A browser may refuse storage to a page on disk. The choice then lasts as long as the page.

export function restorePreferences(): void {
  document.documentElement.classList.add('scripted');
  for (const name of ['theme', 'depth']) {
    try {
      const value = localStorage.getItem(`scrollback-${name}`);
      if (value) document.documentElement.dataset[name] = value;
    } catch {
      return;
    }
  }
}

export function setPreference(name: Name, value: string): void {
  document.documentElement.dataset[name] = value;
  try {
    localStorage.setItem(`scrollback-${name}`, value);
  } catch {
    return;
  }
}

export function switchTheme(): void {
  const systemTheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const current = document.documentElement.dataset.theme ?? systemTheme;
  setPreference('theme', current === 'dark' ? 'light' : 'dark');
}
