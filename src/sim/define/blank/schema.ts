// A page's stand-in for ../schema.ts. It plays by the config that its room sends, and checks none.

export function blank(): object {
  return {};
}

export {
  blank as adjustable,
  blank as checked,
  blank as group,
  blank as lines,
  blank as list,
  blank as number,
  blank as oneOf,
  blank as table,
  blank as text,
  blank as toggle,
  blank as whole,
};
