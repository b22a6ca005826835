/** From a command's arguments to its input. Values are only converted here; zod judges them. */
import { type Command, writes } from '../../commands/declaration.ts'
import { dateWords } from '../../core/date-words.ts'
import { parseJson } from '../../core/json.ts'
import { didYouMean } from '../../core/suggest.ts'
import { allFlags, type Flag, positionalFlags, takesDate } from './flags.ts'
import { GLOBAL_FLAGS, usageError } from './globals.ts'
import { parse, type Word } from './parse.ts'

export interface Arguments {
  input: Record<string, unknown>
  /** The FILE argument, still to be read. */
  file?: string
  dryRun: boolean
  expectRevision?: string
}

function convert(flag: Flag, text: unknown): unknown {
  if (typeof text !== 'string') return text
  if (flag.kind === 'number')
    return /^[-+]?(\d+[.,]?\d*|\.\d+)$/.test(text.trim()) ? Number(text.replace(',', '.')) : text
  const json = flag.kind === 'json' ? parseJson(text) : undefined
  return json && json.problem === undefined ? json.value : text
}

const joined = (words: Word[]) => words.map(({ text }) => text).join(' ')

/** For a POSIX shell: in double quotes where nothing in them is special. */
const quoted = (text: string) => (/["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`)

/** The same call with all from the text's first word to its last in quotes, so that none of it can be a flag. */
function lineToType(name: string, args: string[], text: Word[]): string {
  const plain = args.toSpliced(args.includes('--') ? args.indexOf('--') : args.length, 1)
  const [from, to] = [text[0]?.at ?? 0, (text.at(-1)?.at ?? 0) + 1]
  const others = (part: string[]) => part.map((arg) => (/^[\w=:./-]+$/.test(arg) ? arg : quoted(arg)))
  const [before, words, after] = [
    others(plain.slice(0, from)),
    plain.slice(from, to).join(' '),
    others(plain.slice(to)),
  ]
  const line = /^-\S*$/.test(words) ? [...before, ...after, '--', words] : [...before, quoted(words), ...after]
  return `if it is part of the text, type: etrace ${name} ${line.join(' ')}`
}

/** The first flag that stands between two of these words. Obeyed, it would take itself out of the person's sentence. */
function flagAmid(args: string[], text: Word[]): string | undefined {
  const before = text.find(({ at }, index) => (text[index + 1]?.at ?? at + 1) > at + 1)
  return before && args[before.at + 1]
}

/** A `--` between two words is the person's dash, unless it is there to make text of what looks like a flag. */
function withDash(args: string[], text: Word[]): Word[] {
  const after = text.findIndex(({ at }) => at === args.indexOf('--'))
  const word = text[after]
  return after > 0 && word && !word.text.startsWith('-') ? text.with(after, { ...word, text: `-- ${word.text}` }) : text
}

/** A date may be several words, as in `show last friday`. */
function takeDate(words: Word[]): string {
  const length = [4, 3, 2].find((count) => count <= words.length && dateWords(joined(words.slice(0, count))))
  return joined(words.splice(0, length ?? 1))
}

/** With `forHelp`, only a flag amid the text is refused, since `--help` may be that flag. */
export function parseArguments(name: string, command: Command, args: string[], forHelp = false): Arguments {
  const own = allFlags(command)
  const flags = [...own, ...GLOBAL_FLAGS]
  const { values, words: all, problems } = parse(args, flags)
  const { dry_run, expect_revision, ...input } = Object.fromEntries(
    own.flatMap((flag) => {
      const given = values.get(flag.field)?.map((value) => convert(flag, value))
      return given ? [[flag.field, flag.list ? given : given.at(-1)]] : []
    }),
  )
  const words = all.filter(({ isUnknownFlag }) => !isUnknownFlag || command.freeText)
  const open = positionalFlags(command).filter(({ field }) => !(field in input))
  const needed = open.filter(({ required }) => required).length
  const file = command.file && words.length > needed ? words.pop()?.text : undefined
  if (command.file && file === undefined) problems.push('FILE is missing: give a path, or - for stdin')
  // Where there are too few words for all, the optional fields ahead of a required one go without.
  let [spare, text] = [words.length - needed, [] as Word[]]
  for (const flag of open) {
    if (words.length === 0 || (!flag.required && spare-- <= 0)) continue
    if (flag.field === command.freeText) {
      text = words.splice(0)
      input[flag.field] = joined(writes(command) ? withDash(args, text) : text)
    } else if (flag.list) input[flag.field] = words.splice(0).map((word) => convert(flag, word.text))
    else input[flag.field] = takesDate(flag) ? takeDate(words) : convert(flag, words.shift()?.text)
  }
  // A lone dash means stdin, as it does for FILE.
  if (command.freeText && input[command.freeText] === '-') {
    if (command.ask) delete input[command.freeText]
    else if (writes(command)) problems.push('this command does not read stdin: give the text itself in place of -')
  }

  const amid = writes(command) && flagAmid(args, text)
  if (amid)
    throw usageError(`${amid} stands amid the text; a flag goes before or after it`, name, lineToType(name, args, text))
  const known = flags.map((flag) => `--${flag.name}`)
  for (const word of all.filter(({ isUnknownFlag }) => isUnknownFlag)) {
    const typed = word.text.replace(/=.*/, '')
    problems.push(`${typed} is no flag of this command${didYouMean(typed, known)}`)
  }
  if (words.length > 0) problems.push(`did not expect ${words.map((word) => JSON.stringify(word.text)).join(', ')}`)
  const hint = text.some(({ isUnknownFlag }) => isUnknownFlag) ? lineToType(name, args, text) : undefined
  if (problems.length > 0 && !forHelp) throw usageError(problems, name, hint)
  return { input, file, dryRun: dry_run === true, expectRevision: expect_revision as string | undefined }
}
