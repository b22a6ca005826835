/** The pattern language: words, `$NAME` for one word or number, `$$$NAME` for a run of them, `$_` for any one. */
import * as z from 'zod'
import { refuseIfAny } from '../../core/errors.ts'
import { literalTokens } from './tokens.ts'

/** A placeholder with no name captures nothing. */
export type Placeholder = { kind: 'one' | 'run'; name?: string }
export type Part = { kind: 'literal'; key: string } | Placeholder
export type Pattern = Part[]

const MAX_LENGTH = 500
const DOLLARS = /(\\\$|\$+(?:[A-Za-z_]\w*|(?!\d)))/
const HOW = 'write $NAME for one word, $$$NAME for several, or \\$ for a dollar sign'

/** Splits a pattern or a replacement into plain texts and placeholders. A price such as `$5` is plain text. */
export function splitAtPlaceholders(text: string): { pieces: (string | Placeholder)[]; problems: string[] } {
  const problems: string[] = []
  const pieces = text.split(DOLLARS).map((piece, index): string | Placeholder => {
    if (index % 2 === 0) return piece
    if (piece === '\\$') return '$'
    const name = piece.replaceAll('$', '')
    const dollars = piece.length - name.length
    if (name !== name.toUpperCase()) problems.push(`a name is in capitals: write ${piece.toUpperCase()} for ${piece}`)
    else if (dollars !== 3 && (dollars !== 1 || name === '')) problems.push(`cannot read "${piece}"; ${HOW}`)
    return { kind: dollars === 3 ? 'run' : 'one', name: name === '' || name === '_' ? undefined : name }
  })
  return { pieces, problems }
}

function read(text: string): { pattern: Pattern; problems: string[] } {
  if (text.length > MAX_LENGTH) return { pattern: [], problems: [`must have at most ${MAX_LENGTH} characters`] }
  const { pieces, problems } = splitAtPlaceholders(text)
  const pattern = pieces.flatMap((piece): Part[] =>
    typeof piece === 'string' ? literalTokens(piece).map(({ key }) => ({ kind: 'literal', key })) : [piece],
  )
  if (pattern.length === 0) problems.push('must hold a word or a placeholder')
  if (pattern.some((part, at) => part.kind === 'run' && pattern[at + 1]?.kind === 'run')) {
    problems.push('two $$$ runs in a row could be divided anywhere; put a word between them')
  }
  const named = pattern.filter((part) => part.kind !== 'literal').filter((part) => part.name)
  for (const { name, kind } of named) {
    if (kind === 'one' && named.some((other) => other.name === name && other.kind === 'run')) {
      problems.push(`${name} is both one word and a run; give them two names`)
    }
  }
  return { pattern, problems: [...new Set(problems)] }
}

export function parsePattern(text: string): Pattern {
  const { pattern, problems } = read(text)
  refuseIfAny(problems.map((problem) => `pattern: ${problem}`))
  return pattern
}

/** An input field, so that a bad pattern is reported together with the input's other problems. */
export const PatternText = z
  .string()
  .superRefine((text, context) => {
    for (const message of read(text).problems) context.addIssue({ code: 'custom', message })
  })
  .describe('Words to match, where $NAME captures one word, $$$NAME several within a sentence, and $_ is any one')
