import { defineMiddleware } from 'astro:middleware';

/**
 * Astro turns an error into a response. The build needs the error itself, to tell the user or to
 * mend the cache.
 */
export const onRequest = defineMiddleware(async ({ locals }, next) => {
  try {
    return await next();
  } catch (error) {
    if (!locals.failure) throw error;
    locals.failure.error = error;
    return new Response(null, { status: 503 });
  }
});
