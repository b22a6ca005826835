/** Which command the words of a call name: by its own words, by an everyday word, or by being a line for the journal. */
import { dateWords } from '../../core/date-words.ts'
import { datedLine } from '../../core/dated-line.ts'
import { closest, didYouMean, misspelt } from '../../core/suggest.ts'
import { ALIASES, COMMAND_NAMES, FIRST_WORDS, subcommandsOf } from '../../engine/catalogue.ts'
import { GLOBAL_NAMES, type Globals, usageError } from './globals.ts'

export interface Found {
  /** Empty for the home screen. */
  name: string
  /** The arguments without those words. */
  args: string[]
}

/** Scripts that put no spaces between words. */
const UNSPACED_SENTENCE = /[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff].{3}/
const isAscii = (text: string) => /^[ -~]*$/.test(text)

/** The command that an unknown first word was probably meant to be. */
function commandMeant(first: string, second: string): string | undefined {
  const deeper = COMMAND_NAMES.find((name) => name.endsWith(` ${first}`))
  const guess = FIRST_WORDS.includes(first.toLowerCase())
    ? first.toLowerCase()
    : (deeper ?? misspelt(first, FIRST_WORDS))
  if (!guess || !second) return guess
  // "had a swim" is no slip for "pad", which takes no "a".
  if (!COMMAND_NAMES.includes(guess) && !ALIASES.has(guess)) return misspelt(second, subcommandsOf(guess)) && guess
  const isSlip = [first[0], first[1]].includes(guess[0]) || first.toLowerCase() === guess || guess === deeper
  return isSlip ? guess : undefined
}

/** Throws unless the words are a line for the journal. One word never is, nor what looks like a command. */
function requireEntry(words: Globals['words']): void {
  // As in `etrace --date monday "Dinner at home"`.
  const hasSentence = words.some(({ text }) => /\S\s+\S/.test(text))
  if (words[0]?.isUnknownFlag && hasSentence && !words.some(({ text }) => FIRST_WORDS.includes(text))) return
  const flagAt = words.findIndex(({ isUnknownFlag }) => isUnknownFlag)
  const [first = '', second = ''] = words.slice(0, flagAt < 0 ? 2 : Math.max(1, flagAt)).map(({ text }) => text)
  const opening = first.trim().split(/\s+/)
  const quoted = COMMAND_NAMES.find((name) => name === `${opening[0]} ${opening[1]}`)
  const isSentence = opening.length > 1 || UNSPACED_SENTENCE.test(first)
  const meant =
    quoted ?? (isSentence || first.endsWith(':') || !isAscii(first) ? undefined : commandMeant(first, second))
  if (!meant && flagAt !== 0 && (isSentence || second)) return
  if (first === '') throw usageError('name a command')
  const guess = meant ? `; did you mean "${meant}"?` : didYouMean(first, [...FIRST_WORDS, ...GLOBAL_NAMES, '--version'])
  const hint = 'see "etrace --help"; to write it in your journal, put "add" ahead of it'
  throw usageError(`"${first}" is no command${guess}`, '', hint)
}

/** With `group`, a word that only heads other commands will do. */
export function findCommand({ args, words }: Pick<Globals, 'args' | 'words'>, group = false): Found {
  const texts = words.map(({ text }) => text)
  const [typed = '', second = ''] = texts
  const without = (count: number) => {
    const end = args.includes('--') ? args.indexOf('--') : args.length
    const places = words.slice(0, count).map(({ at }) => (at < end ? at : at + 1))
    return args.filter((_, at) => !places.includes(at))
  }
  if (words.length === 0) return { name: '', args }
  // `decide` takes a FILE, so its sister commands live under `decision`; either word reaches them.
  const first = typed === 'decide' && subcommandsOf('decision').includes(second) ? 'decision' : typed
  if (COMMAND_NAMES.includes(`${first} ${second}`)) return { name: `${first} ${second}`, args: without(2) }
  if (datedLine(texts.join(' '))) return { name: 'note add', args }
  const alias = ALIASES.get(first)
  if (alias) return { name: alias.name, args: [...alias.args, ...without(1)] }
  const subcommands = subcommandsOf(first)
  const runsAlone = COMMAND_NAMES.includes(first) && !first.includes(' ')
  const isWord = /^[a-z][a-z-]*$/i.test(second) && !dateWords(texts.slice(1).join(' ').replace(/ -.*/, ''))
  if (runsAlone && !(isWord && closest(second, subcommands))) return { name: first, args: without(1) }
  if (subcommands.length === 0) {
    requireEntry(words)
    return { name: 'note add', args }
  }
  if (group && !second) return { name: first, args: [] }
  const choices = `"${first}" takes one of ${subcommands.join(', ')}`
  throw usageError(isWord ? `${choices}, not "${second}"${didYouMean(second, subcommands)}` : choices, first)
}
