/** Finds a pattern in the prose of a Markdown text. */
import { EtraceError } from '../../core/errors.ts'
import type { Pattern } from './pattern.ts'
import { endsSentence, fold, markdownTokens, type Token } from './tokens.ts'

export interface Match {
  /** Offsets in the text. */
  start: number
  end: number
  captures: Record<string, string>
  /** The tokens of the whole match, and of each name. */
  tokens: Token[]
  captured: Map<string, Token[]>
}

/** Several runs in one endless sentence can be divided in very many ways. */
const STEPS_A_TOKEN = 2000

/** The tokens as they read, without the markup between them. */
const plainText = (text: string, tokens: Token[]): string =>
  tokens
    .map((token, at) => {
      const spaced = at > 0 && /\s/.test(text.slice(tokens[at - 1]?.end, token.start))
      return (spaced ? ' ' : '') + text.slice(token.start, token.end)
    })
    .join('')

function createMatcher(pattern: Pattern, tokens: Token[]) {
  const spans = new Map<string, [number, number]>()
  let steps = STEPS_A_TOKEN * (tokens.length + 100)

  /** Where a run from `start` may end: shortest first, but at the end of a pattern it takes the rest of the sentence. */
  function* runEnds(start: number, last: boolean): Generator<number> {
    let longest = start
    for (let at = start, token = tokens[at]; token && !endsSentence(token, tokens[at - 1]); token = tokens[++at]) {
      if (token.kind !== 'word') continue
      longest = at + 1
      if (!last) yield longest
    }
    if (last) yield longest
  }

  /** The end of a match of the parts from `index` on, starting at token `at`. */
  function matchFrom(index: number, at: number): number | undefined {
    if (steps-- < 0) {
      throw new EtraceError('invalid_input', 'pattern: has too many ways to match; use fewer $$$ runs, or more words')
    }
    const part = pattern[index]
    if (!part) return at
    if (part.kind === 'literal') return tokens[at]?.key === part.key ? matchFrom(index + 1, at + 1) : undefined
    if (tokens[at]?.kind !== 'word') return undefined
    const earlier = part.name && spans.get(part.name)
    if (earlier) {
      const again = tokens.slice(...earlier)
      const same = again.every((token, offset) => token.key === tokens[at + offset]?.key)
      return same ? matchFrom(index + 1, at + again.length) : undefined
    }
    for (const end of part.kind === 'one' ? [at + 1] : runEnds(at, index === pattern.length - 1)) {
      if (part.name) spans.set(part.name, [at, end])
      const found = matchFrom(index + 1, end)
      if (found !== undefined) return found
    }
    if (part.name) spans.delete(part.name)
    return undefined
  }

  return (at: number) => {
    spans.clear()
    const end = matchFrom(0, at)
    if (end === undefined) return undefined
    const captured = new Map([...spans].map(([name, span]) => [name, tokens.slice(...span)]))
    return { tokens: tokens.slice(at, end), captured }
  }
}

/** A quick test that spares most texts from being parsed. */
export function mayMatch(pattern: Pattern, text: string): boolean {
  const folded = fold(text)
  return pattern.every((part) => part.kind !== 'literal' || folded.includes(part.key))
}

/** The matches from left to right, none overlapping. Letter case is ignored. */
export function findMatches(pattern: Pattern, text: string): Match[] {
  if (!mayMatch(pattern, text)) return []
  const tokens = markdownTokens(text)
  const matchAt = createMatcher(pattern, tokens)
  const matches: Match[] = []
  for (let at = 0; at < tokens.length; ) {
    const found = matchAt(at)
    at += found?.tokens.length ?? 1
    if (!found) continue
    const captures = Object.fromEntries([...found.captured].map(([name, run]) => [name, plainText(text, run)]))
    matches.push({ ...found, captures, start: found.tokens[0]?.start ?? 0, end: found.tokens.at(-1)?.end ?? 0 })
  }
  return matches
}
