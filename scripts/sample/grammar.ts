/** A seeded phrase grammar. In a template, `{a|b}` is a choice and `<name>` calls a rule. */

export type Random = () => number;
/** A list of templates to choose from, or something that works one out. */
export type Rule = string | string[] | (() => string);
export type Rules = Record<string, Rule>;

/** Numbers in [0, 1) from the Lehmer generator of Park and Miller. */
export function seeded(seed: number): Random {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

export function pick<T>(items: readonly T[], random: Random): T {
  return items[Math.floor(random() * items.length)];
}

/** Expands the templates of one document. A rule deals out all of its templates before it repeats one. */
export function expander(rules: Rules, random: Random): (template: string) => string {
  const decks = new Map<string, string[]>();

  const deal = (name: string): string => {
    const rule = rules[name];
    if (rule === undefined) throw new Error(`The sample's grammar has no rule <${name}>.`);
    if (!Array.isArray(rule)) return typeof rule === 'string' ? rule : rule();
    if (!decks.get(name)?.length) decks.set(name, [...rule]);
    const deck = decks.get(name) as string[];
    return deck.splice(Math.floor(random() * deck.length), 1)[0];
  };

  const expand = (template: string): string => {
    const chosen = template.replace(/\{([^{}]*)\}/g, (_, choices: string) => pick(choices.split('|'), random));
    if (chosen !== template) return expand(chosen);
    return template.replace(/<([\w.]+)>/g, (_, name: string) => expand(deal(name)));
  };
  return expand;
}
