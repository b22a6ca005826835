import * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { acrossFields, Text } from '../../core/fields.ts'
import { careFor } from '../../features/care/offer.ts'
import { normalId, QuestionId } from '../../features/loop/question-fields.ts'
import { findQuestion, openQuestions, type Question, requireOpenQuestion } from '../../features/loop/questions.ts'
import { sayInNote } from '../../features/loop/say.ts'
import type { Journal } from '../../journal/journal.ts'
import { harmless } from '../../terminal/text.ts'
import { careView } from '../../views/care.ts'
import { questionLines } from '../../views/question.ts'
import { mutation } from '../declaration.ts'

function questionToAsk(folder: Journal, id: string | undefined): Question {
  const question = id === undefined ? openQuestions(folder)[0] : requireOpenQuestion(folder, normalId(id))
  if (question) return question
  throw new EtraceError('not_found', 'id: no question is open', 'to say something else, run "etrace feedback add"')
}

/** Views number the candidates, so a bare 1 or 2 names one of them. */
function pickOrText(typed: string) {
  const number = typed.normalize('NFKC').trim()
  return /^[12]$/.test(number) ? { pick: Number(number), text: undefined } : { text: typed || undefined }
}

const shown = (question: Question): Question =>
  JSON.parse(JSON.stringify(question), (_, value) => (typeof value === 'string' ? harmless(value) : value))

export default mutation({
  summary: 'Answer a question. With no TEXT it shows the two candidates and asks',
  access: 'owner',
  input: z
    .strictObject({
      id: QuestionId,
      text: Text.optional().describe('Your answer; 1 or 2 alone picks that candidate'),
      pick: z.int().min(1).max(2).optional().describe('Answer with the first or the second candidate'),
    })
    .check(
      acrossFields(({ text, pick }, report) => {
        if (text === undefined && pick === undefined) report('text', 'required, unless you pass --pick 1 or --pick 2')
      }),
    ),
  positionals: ['id'],
  freeText: 'text',
  personsText: 'inserts',
  examples: ['question answer Q-20260315-1 "Neither: I was just hungry"', 'question answer Q-20260315-1 --pick 2'],
  async ask({ id, text, pick }, terminal, context) {
    if (pick !== undefined) return {}
    if (text !== undefined && text !== '-') return pickOrText(text)
    if (!terminal.interactive) return id === undefined ? {} : pickOrText(await terminal.readAll())
    const question = context.read((folder) => questionToAsk(folder, id))
    terminal.say(terminal.ui.render(questionLines(shown(question), terminal.ui)))
    return { id: question.id, ...pickOrText(await terminal.askText('1, 2, or your own words:')) }
  },
  run(tx, { id, text, pick }) {
    const { candidates } = requireOpenQuestion(tx, id)
    const answer = [pick && candidates[pick - 1], text].flatMap((part) => (part ? part.trim() : [])).join('\n')
    return {
      ...sayInNote(tx, tx.clock.today, `[${id}] ${answer}`),
      question: findQuestion(tx, id),
      ...careFor(tx, text),
    }
  },
  view: ({ question, text, note, care }, ui) => [
    ui.done(`Answered: ${question?.uncertainty}`),
    ui.quote(text),
    ui.remark(`In ${ui.path(note)}, where you can still change it.`),
    careView(care, ui),
  ],
})
