import { createApp } from 'astro/app/entrypoint';

/** The compiled templates. `site/renderer.ts` calls this for each page. */
export const app = createApp({ streaming: false });
