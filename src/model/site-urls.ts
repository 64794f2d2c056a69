// Every URL here is relative to the site's root.

export function sessionFolder(id: string): string {
  return `sessions/${id}/`;
}

export function sessionUrl(id: string): string {
  return `${sessionFolder(id)}index.html`;
}

export function projectUrl(slug: string): string {
  return `projects/${slug}/index.html`;
}

/** The way from a page back up to the site's root: "" or "../../". */
export function rootFrom(page: string): string {
  return '../'.repeat(page.split('/').length - 1);
}
