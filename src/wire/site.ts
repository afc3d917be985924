/** The owner's name, look and switches, beside wrangler.toml. */
export const SITE_FILE = "site.json";

/** What the Worker and the page are told of SITE_FILE. The rest of it goes into the page's files. */
export interface SiteSettings {
  /** Takes the place of our name and our marks. */
  readonly name?: string | undefined;
  readonly description?: string | undefined;
  /** The logo's file, relative to the page's folder. */
  readonly logo?: string | undefined;
  /** What comes before every path, such as "/play". Empty for a site at the root. */
  readonly base: string;
  readonly buddies: boolean;
  readonly chat: boolean;
  /** Whether players may make rooms. The owner's own code always may. */
  readonly newRooms: boolean;
}

export const DEFAULT_SITE: SiteSettings = { base: "", buddies: true, chat: true, newRooms: true };

export function siteOf(build: { readonly site?: SiteSettings }): SiteSettings {
  return build.site ?? DEFAULT_SITE;
}

/** A tab's title, from the most particular part to the site's name. */
export function titleOf({ name = "Edgecade" }: SiteSettings, subject?: string): string {
  return subject && subject !== name ? `${subject} · ${name}` : name;
}
