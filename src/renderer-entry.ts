import { createApp } from 'astro/app/entrypoint';

/** The compiled templates. `site/build/renderer.ts` calls this for each page. */
export const app = createApp({ streaming: false });
