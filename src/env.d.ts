declare namespace App {
  type PageLocals = import('./site/views/site.ts').PageLocals;
  interface Locals extends PageLocals {
    /** Where the middleware leaves an error, which Astro would otherwise only log. */
    failure?: { error?: unknown };
  }
}
