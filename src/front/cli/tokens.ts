/** Tells flags from words before yargs sees them: a diary line may well begin with a dash. */
import { closest } from '../../core/suggest.ts'
import type { Flag } from './flags.ts'
import { GLOBAL_NAMES } from './globals.ts'

export interface Tokens {
  /** In full spelling, each value as a token of its own. */
  flags: string[]
  words: string[]
  problems: string[]
}

const TRUTH = new Map(
  Object.entries({ true: true, yes: true, on: true, 1: true, false: false, no: false, off: false, 0: false }),
)

/** The flags that a name may mean: itself, or any that it begins. */
function meanings(typed: string, flags: Flag[]): Flag[] {
  const exact = flags.filter((flag) => flag.name === typed || flag.aliases.includes(typed))
  return exact.length > 0
    ? exact
    : flags.filter((flag) => [flag.name, ...flag.aliases].some((name) => name.startsWith(typed)))
}

export function sortTokens(args: string[], flags: Flag[], takesFreeText: boolean): Tokens {
  const tokens: Tokens = { flags: [], words: [], problems: [] }
  const known = [...flags.map(({ name }) => `--${name}`), ...GLOBAL_NAMES]
  for (let at = 0; at < args.length; at++) {
    const token = args[at] ?? ''
    if (token === '--') return { ...tokens, words: [...tokens.words, ...args.slice(at + 1)] }
    const [, long, inline, short] = /^(?:--([a-z][\w-]*)(?:=(.*))?|-([a-z]))$/is.exec(token) ?? []
    const name = long?.replaceAll('_', '-') ?? ''
    const negated = flags.find((flag) => flag.kind === 'boolean' && `no-${flag.name}` === name)
    const found = long ? meanings(name, flags) : flags.filter((flag) => short && flag.aliases.includes(short))
    const [flag, rival] = found.length === 0 && negated ? [negated] : found
    if (!flag) {
      const guess = long && closest(`--${name}`, known)
      const advice = guess && `; did you mean "${guess}"?${takesFreeText ? ' If it is text, put -- ahead of it' : ''}`
      if ((!long && !short) || (takesFreeText && (!guess || inline?.includes(' ')))) tokens.words.push(token)
      else tokens.problems.push(`${long ? `--${long}` : token} is no flag of this command${advice ?? ''}`)
    } else if (rival) {
      tokens.problems.push(`--${long} could be ${found.map(({ name }) => `--${name}`).join(' or ')}`)
    } else if (flag.kind === 'boolean') {
      const truth = TRUTH.get(inline?.toLowerCase() ?? 'true')
      if (truth === undefined) tokens.problems.push(`--${flag.name} takes no value`)
      else tokens.flags.push(`--${flag.name}=${truth !== (flag === negated)}`)
    } else {
      const value = inline ?? (known.includes(args[at + 1] ?? '') ? undefined : args[++at])
      if (value === undefined) tokens.problems.push(`--${flag.name} needs a value`)
      else tokens.flags.push(`--${flag.name}`, value)
    }
  }
  return tokens
}
