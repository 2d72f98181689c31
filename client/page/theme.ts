import { recall, remember } from './memory.js';

const systemPrefersDark = matchMedia('(prefers-color-scheme: dark)');

export function applyTheme(): void {
  document.documentElement.dataset.theme =
    recall('theme') ?? (systemPrefersDark.matches ? 'dark' : 'light');
}

export function switchTheme(): void {
  remember('theme', document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark');
  applyTheme();
}

systemPrefersDark.addEventListener('change', applyTheme);
