// A page's stand-in for ../checks.ts.

export function checkNames(): void {}

export function checkRules(): void {}
