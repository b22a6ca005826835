import * as z from 'zod'
import { IsoDate, Text } from '../../core/fields.ts'
import { askQuestion } from '../../features/loop/ask.ts'
import { questionLines } from '../../views/question.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Store a question for the person, with its evidence and two possible answers',
  access: 'agent',
  input: z.strictObject({
    source: Text.describe('Where the doubt arose, such as "note"'),
    date: IsoDate.describe('The day that it is about, YYYY-MM-DD'),
    evidence: z
      .object({ kind: z.enum(['quote', 'behavior']), text: Text })
      .describe("A quote, which is looked up in the person's words, or a behavior that was noticed"),
    candidates: z
      .array(Text)
      .refine((texts) => texts.length === 2, 'must be exactly two possible answers')
      .refine(([first, second]) => !first || first.trim() !== second?.trim(), 'must differ from each other')
      .meta({ description: 'Two possible answers', minItems: 2, maxItems: 2 }),
    uncertainty: Text.describe('The question, as the person will read it'),
    dimensions: z.array(Text).min(1).describe('What the answer would change, such as P, B1 or rules'),
    dedupe_key: Text.describe('Names the doubt, so that it is not asked twice'),
  }),
  file: { json: true },
  examples: ['question add FILE'],
  exampleFile: {
    source: 'note',
    date: '2026-03-15',
    evidence: { kind: 'behavior', text: 'The last three Sunday notes are the shortest of their weeks.' },
    candidates: ['Sundays are restful', 'Sundays feel flat'],
    uncertainty: 'What does a short Sunday note mean?',
    dimensions: ['P'],
    dedupe_key: 'short-sunday-notes',
  },
  run: (tx, input) => ({ question: askQuestion(tx, input) }),
  view: ({ question }, ui) => [ui.done('Stored the question'), questionLines(question, ui)],
})
