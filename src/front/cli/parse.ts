/** The one place where arguments are parsed, by yargs. */
import { Parser } from 'yargs/helpers'
import type { Flag } from './flags.ts'

/** An argument that is neither a known flag nor the value of one. */
export interface Word {
  text: string
  /** Its place among the arguments, a bare `--` not counted. */
  at: number
  /** It looks like a flag, and no `--` ahead of it says that it is text. */
  isUnknownFlag: boolean
}

export interface Parsed {
  /** By field, in the order given. */
  values: Map<string, (string | boolean)[]>
  words: Word[]
  problems: string[]
}

const FLAG = /^(?:--([a-z][\w-]*)(?:=(.*))?|-([a-z]))$/is
const YES = /^(true|yes|on|1)$/i
const NO = /^(false|no|off|0)$/i

const namesOf = (flag: Flag) => [flag.name, ...flag.aliases]

/** The flags that a name may mean: itself, or any that it begins. */
function meanings(name: string, flags: Flag[], isShort: boolean): Flag[] {
  const exact = flags.filter((flag) => namesOf(flag).includes(name))
  if (exact.length > 0 || isShort) return exact
  const begun = flags.filter((flag) => !flag.inFull && namesOf(flag).some((known) => known.startsWith(name)))
  return begun.length > 0 ? begun : flags.filter((flag) => flag.kind === 'boolean' && `no-${flag.name}` === name)
}

/**
 * Yargs guesses at what it is shown: `- milk` is flags to it, `true` a switch's value, `--dry-run=yes` false, and it
 * takes quotes off. So it is shown each flag in full spelling, and for any other text only a number that stands for it.
 */
export function parse(args: string[], flags: Flag[]): Parsed {
  const end = args.includes('--') ? args.indexOf('--') : args.length
  const [texts, problems] = [[] as Word[], [] as string[]]
  const standIn = (text: string, at: number, isUnknownFlag = false) => `#${texts.push({ text, at, isUnknownFlag }) - 1}`
  const textOf = (value: unknown) => texts[Number(String(value).slice(1))] as Word

  const shown = args.flatMap((arg, at) => {
    if (at >= end) return at === end ? arg : standIn(arg, at - 1)
    const [, long, inline, short] = FLAG.exec(arg) ?? []
    const name = (long ?? short)?.replaceAll('_', '-')
    const found = name ? meanings(name, flags, !long) : []
    const [flag] = found
    if (!flag) return standIn(arg, at, name !== undefined && !/\s/.test(arg))
    if (found.length > 1) problems.push(`--${long} could be ${found.map((each) => `--${each.name}`).join(' or ')}`)
    if (flag.kind !== 'boolean') return `--${flag.name}${inline === undefined ? '' : `=${standIn(inline, at)}`}`
    const isOn = inline === undefined || YES.test(inline)
    if (!isOn && !NO.test(inline)) problems.push(`--${flag.name} takes no value`)
    return `--${flag.name}=${isOn !== (name === `no-${flag.name}`)}`
  })

  const named = (isSwitch: boolean) =>
    flags.flatMap(({ kind, name }) => ((kind === 'boolean') === isSwitch ? name : []))
  const configuration = { 'boolean-negation': false, 'camel-case-expansion': false }
  // Most calls have no flag, and then yargs need not be loaded.
  const parsed: ReturnType<typeof Parser> = shown.some((arg) => arg.startsWith('--'))
    ? Parser(shown, { boolean: named(true), string: named(false), configuration })
    : { _: shown }
  const values: Parsed['values'] = new Map()
  for (const { name, field } of flags.filter(({ name }) => Object.hasOwn(parsed, name))) {
    const given: unknown[] = [parsed[name]].flat()
    if (given.includes('')) problems.push(`--${name} needs a value`)
    values.set(
      field,
      given.map((value) => (typeof value === 'boolean' || value === '' ? value : textOf(value).text)),
    )
  }
  return { values, words: parsed._.map(textOf), problems }
}
