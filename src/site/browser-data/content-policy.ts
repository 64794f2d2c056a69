/** No page loads or sends anything beyond its own site, and no inline script runs. Frames serve find-in-session. */
export const SITE_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-src 'self'; base-uri 'none'";
