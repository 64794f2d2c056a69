/** No page loads or sends anything beyond its own site, and no inline script runs. */
export const SITE_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  // Find reads a session's other pages through frames.
  "frame-src 'self'",
  "base-uri 'none'",
].join('; ');
