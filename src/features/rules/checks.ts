/** The part of a rule that the engine can test for itself. */

import * as z from 'zod'
import { acrossFields, Text } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { comparable, countSentences, holdsPhrase, pluralsOf, wordsOf } from './measure.ts'
import { CHECKED_BLOCKS, type RuleCheck, WRITTEN_BLOCKS } from './rules.ts'

const LIMITS = ['max_sentences', 'max_words', 'must_contain', 'must_not_contain']

const Phrases = z
  .array(Text.max(500).refine((text) => text.trim() === '' || comparable(text) !== '', 'must be more than * _ or `'))
  .max(100)

const textsIn = (value: unknown) => (Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [])

const holdsBanned = (text: string, phrase: string) =>
  [phrase, ...pluralsOf(phrase)].some((form) => holdsPhrase(text, form))

export const checksBlock = (check: RuleCheck | undefined, block: string): check is RuleCheck =>
  check?.block === block || (check?.block === '*' && WRITTEN_BLOCKS.some((name) => name === block))

export const CheckInput = z
  .strictObject({
    block: z.enum(CHECKED_BLOCKS).describe('The block that is tested, or * for each'),
    max_sentences: z.int().min(1).nullish(),
    max_words: z.int().min(1).nullish().describe('Each Chinese character counts as a word'),
    must_contain: Phrases.nullish().describe('Phrases that must all be there, in any letter case'),
    must_not_contain: Phrases.nullish().describe(
      'Phrases of which none may be there, in any letter case or in the plural',
    ),
  })
  .check(
    acrossFields((check, report) => {
      const given = (value: unknown) => (Array.isArray(value) ? value.length > 0 : (value ?? null) !== null)
      if (!LIMITS.some((limit) => given(check[limit]))) report([], `needs at least one of ${LIMITS.join(', ')}`)
      const banned = textsIn(check.must_not_contain).slice(0, 100).map(comparable)
      for (const phrase of textsIn(check.must_contain).slice(0, 100))
        if (banned.some((other) => holdsBanned(comparable(phrase), other)))
          report('must_contain', `"${phrase}" is ruled out by must_not_contain, so no text could pass`)
    }),
  )

/** How a text breaks a check; empty if it keeps it. Phrases are named as the `shown` check has them. */
export function breaches(check: RuleCheck, text: string, shown = (): RuleCheck | undefined => check): string[] {
  const over = (count: number, limit: number, unit: string) =>
    count > limit ? [`it has ${count} ${unit}, and the limit is ${limit}`] : []
  const plain = check.must_contain || check.must_not_contain ? comparable(text) : ''
  const holds = (phrase: string) => holdsPhrase(plain, comparable(phrase))
  return [
    ...(check.max_sentences ? over(countSentences(text), check.max_sentences, 'sentences') : []),
    ...(check.max_words ? over(wordsOf(text).length, check.max_words, 'words') : []),
    ...(check.must_contain ?? []).flatMap((phrase, at) =>
      holds(phrase) ? [] : `it lacks "${shown()?.must_contain?.[at]}"`,
    ),
    ...(check.must_not_contain ?? []).flatMap((phrase, at) =>
      holdsBanned(plain, comparable(phrase)) ? `it contains "${shown()?.must_not_contain?.[at]}"` : [],
    ),
  ]
}

/** `narrative: at most 2 sentences, never "the user"`. */
export function describeCheck(check: RuleCheck): string {
  const atMost = (limit: number | undefined, unit: string) => (limit ? [`at most ${counted(limit, unit)}`] : [])
  const limits = [
    ...atMost(check.max_sentences, 'sentence'),
    ...atMost(check.max_words, 'word'),
    ...(check.must_contain ?? []).map((phrase) => `always "${phrase}"`),
    ...(check.must_not_contain ?? []).map((phrase) => `never "${phrase}"`),
  ]
  return `${check.block === '*' ? 'headline, xp and narrative' : check.block}: ${limits.join(', ')}`
}
