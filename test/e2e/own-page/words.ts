/** Longer than a close's reason may be, and with markup that must stay text. */
export const BANNED = `<b>Banned</b> until Friday. ${"Écrivez-nous pour faire appel. ".repeat(6)}The end.`;
export const RUDE = "Mind your language.";
