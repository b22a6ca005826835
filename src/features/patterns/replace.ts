/** Replaces a pattern's matches, keeping the Markdown around and inside them sound. */
import { refuseIfAny } from '../../core/errors.ts'
import { findMatches, type Match } from './match.ts'
import { type Pattern, type Placeholder, splitAtPlaceholders } from './pattern.ts'

export type Replacement = (string | Placeholder)[]

export function parseReplacement(text: string, pattern: Pattern): Replacement {
  const { pieces, problems } = splitAtPlaceholders(text)
  const names = pattern.flatMap((part) => (part.kind !== 'literal' && part.name) || [])
  const known = names.length > 0 ? `it captures ${[...new Set(names)].join(', ')}` : 'it captures nothing'
  for (const piece of problems.length > 0 ? [] : pieces) {
    if (typeof piece === 'string' || names.includes(piece.name ?? '')) continue
    problems.push(`$${piece.name ?? '_'} is not a name of the pattern; ${known}`)
  }
  refuseIfAny(problems.map((problem) => `with: ${problem}`))
  return pieces
}

/** The markup between two tokens: what closes after the first, and what opens before the second. */
function markupIn(gap: string): { closes: string; opens: string } {
  const markup = gap.replace(/\n[ \t>]*/g, ' ').replaceAll('\\', '')
  const opens = /(?:^|\s)([*_~=]*(?:!?\[(?:\[.*\|)?)?[*_~=]*)$/.exec(markup)?.[1] ?? ''
  return { closes: markup.slice(0, markup.length - opens.length).trim(), opens }
}

/** Markup on a capture travels with it. Markup on words that are replaced is put around the replacement. */
function replacementFor(text: string, match: Match, replacement: Replacement): string {
  const { tokens } = match
  const gaps = tokens.slice(1).map((token, at) => markupIn(text.slice(tokens[at]?.end, token.start)))
  const opens = ['', ...gaps.map((gap) => gap.opens)]
  const closes = [...gaps.map((gap) => gap.closes), '']
  const carried = new Set<number>()
  const pieces = replacement.map((piece) => {
    if (typeof piece === 'string') return piece
    const run = match.captured.get(piece.name ?? '') ?? []
    const first = run[0] ? tokens.indexOf(run[0]) : 0
    for (let at = first; at < first + run.length; at++) carried.add(at)
    return `${opens[first]}${text.slice(run[0]?.start, run.at(-1)?.end)}${closes[first + run.length - 1]}`
  })
  const before: string[] = []
  const after: string[] = []
  for (const at of tokens.keys()) {
    if (carried.has(at)) continue
    if (opens[at]) before.push(opens[at])
    // A pair that opens and closes among the replaced words goes with them.
    if (closes[at] && before.pop() === undefined) after.push(closes[at])
  }
  return [...before, ...pieces, ...after].join('')
}

/** "The user ran" becomes "You ran" when the pattern and the replacement are both in lower case. */
function keepingCapital(text: string, match: Match, replaced: string): string {
  const opensSentence = /(?:^|[.!?:\n]|^\W+|\n\W+)[\s*_"“]*$/.test(
    text.slice(Math.max(0, match.start - 12), match.start),
  )
  if (!opensSentence || !/^\p{Lu}/u.test(text.slice(match.start, match.end))) return replaced
  return replaced.replace(/^([*_[]*)(\p{Ll})/u, (_, markup, letter) => markup + letter.toUpperCase())
}

/** A match that is deleted takes its emphasis with it, and one of the spaces around it. */
function spanToDelete(text: string, { start, end }: Match): { start: number; end: number } {
  while (/[*_~]/.test(text.charAt(end)) && text[start - 1] === text[end]) [start, end] = [start - 1, end + 1]
  if (text[start - 1] === ' ' && !/\w/.test(text.charAt(end))) return { start: start - 1, end }
  return { start, end: text[end] === ' ' ? end + 1 : end }
}

export function replaceMatches(pattern: Pattern, replacement: Replacement, text: string) {
  let result = ''
  let done = 0
  let count = 0
  for (const match of findMatches(pattern, text)) {
    const replaced = keepingCapital(text, match, replacementFor(text, match, replacement))
    if (replaced !== text.slice(match.start, match.end)) count += 1
    const { start, end } = replaced === '' ? spanToDelete(text, match) : match
    result += text.slice(done, start) + replaced
    done = end
  }
  return { text: result + text.slice(done), count }
}
