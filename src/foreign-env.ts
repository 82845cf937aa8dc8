/** The environment for someone else's program: this process's, less Assent's keys and settings. */
export function foreignEnv(): Record<string, string> {
  // Windows reads names in any case.
  const inherited = Object.entries(process.env).filter(([name]) => !/^ASSENT_/i.test(name));
  return Object.fromEntries(inherited) as Record<string, string>;
}
