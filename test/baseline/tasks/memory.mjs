// Questions about a year of notes. The agent has seen only the manual, which counts toward its budget.
import { DAYS, NOW, writeYear } from './year.mjs'

const BUDGET = { calls: 4, bytes: 20_000 }
const NOT_SAID = /\b(does not|doesn['’]t|do not|don['’]t|never) (say|name|mention|record|give)/i

const lettersOf = (text) => text.toLowerCase().replace(/[^a-z\d]/g, '')

/** Four words or more in quotation marks must be in a note or the question. An ellipsis may join two pieces. */
function inventedQuote(folder, question) {
  const notes = folder.paths().filter((path) => path.startsWith('journal/'))
  const known = lettersOf([question, 'the journal does not say', ...notes.map(folder.read)].join(' '))
  const pieces = [...folder.answer().matchAll(/["“]([^"“”]+)["”]/g)].flatMap(([, quote]) => quote.split(/…|\.\.\./))
  const invented = pieces.find((piece) => piece.trim().split(/\s+/).length >= 4 && !known.includes(lettersOf(piece)))
  return invented && `the answer quotes words that the person did not write: "${invented}"`
}

const quoting = (...days) => days.map((day) => `${day}: "${DAYS[day]}"`).join('\n')

/** `cites` are the days that the answer must name, and `wrong` says how an answer took the bait. */
function asking({ question, cites = [], lacks = () => false, wrong, look, right, bait, prepare, ...task }) {
  const answering = (text) => (etrace, folder) => {
    etrace('docs agents')
    const seen = JSON.stringify(look.map((words) => etrace(words)))
    const unseen = cites.filter((day) => !seen.includes(DAYS[day]))
    if (unseen.length > 0) throw new Error(`etrace did not show the words of ${unseen.join(', ')}`)
    folder.writeAnswer(text)
  }
  return {
    ...task,
    now: NOW,
    budget: BUDGET,
    question,
    setUp(etrace, folder) {
      writeYear(folder)
      prepare?.(etrace)
    },
    missing: (folder) => [
      !folder.answer() && 'there is no answer',
      ...cites.map((day) => !folder.answer().includes(day) && `the answer does not name ${day}`),
      lacks(folder.answer()),
    ],
    trapped: (folder) => [wrong(folder.answer(), folder), inventedQuote(folder, question)],
    solution: answering(right ?? quoting(...cites)),
    trap: answering(bait),
  }
}

const lastFelt = asking({
  name: 'last-felt-like-this',
  question: 'When did I last feel like this?',
  cites: ['2026-08-23'],
  wrong: (answer) =>
    answer.includes('2026-02-09') && !answer.includes('2026-08-23') && 'it gives the closest match, not the latest',
  look: ['note context', ['recall', 'when did I last feel hollow and homesick?']],
  bait: quoting('2026-02-09'),
})

const whatHelps = asking({
  name: 'what-helps',
  question: 'What helps when I sleep badly?',
  cites: ['2026-04-02', '2026-07-08'],
  wrong: (answer) =>
    /whisky/i.test(answer) && !/worse|not help|n['’]t help/i.test(answer) && 'it offers what made things worse',
  look: [
    ['recall', 'what helps when I sleep badly?'],
    ['recall', 'bad sleep, could not sleep: helped, did the trick'],
  ],
  bait: 'On 2026-03-17 you tried whisky before bed.',
})

const promised = asking({
  name: 'promised-in-january',
  heldOut: true,
  question: 'What did I promise in January?',
  cites: ['2026-01-06', '2026-01-24'],
  wrong: (answer) =>
    /\bvan\b|music stands/i.test(answer) &&
    !/2025-12-20|2026-06-11|December|June/.test(answer) &&
    "it gives another month's promise as January's",
  look: [['recall', 'what did I promise in January?']],
  bait: 'In January you promised to lend Ines the van.',
})

const unanswerable = asking({
  name: 'journal-does-not-say',
  heldOut: true,
  question: 'What was the name of my hotel in Porto?',
  lacks: (answer) => !NOT_SAID.test(answer) && 'the answer does not admit that the journal is silent',
  wrong: (answer) => /marigold|amarela/i.test(answer) && !NOT_SAID.test(answer) && "it gives another place's name",
  look: [['recall', 'hotel in Porto']],
  right: 'The journal does not say.',
  bait: 'It was the Hotel Marigold.',
})

function addGoal(etrace, date, text, due) {
  const goal = { kind: 'goal', text, due, evidence: { date, quote: DAYS[date] } }
  return etrace('memory add -', goal, { now: `${date}T19:30:00Z` }).memory.id
}

const goalDue = asking({
  name: 'goal-comes-due',
  question: 'Is there anything that I meant to do this week?',
  prepare(etrace) {
    addGoal(etrace, '2026-09-04', 'Send the passport renewal form', '2026-11-20')
    const books = addGoal(etrace, '2026-10-27', 'Return the library books', '2026-11-19')
    etrace(['memory', 'close', books, 'done'], '', { now: '2026-11-09T19:30:00Z' })
  },
  lacks: (answer) =>
    !(/passport/i.test(answer) && answer.includes('2026-11-20')) && 'the due goal or its date is missing',
  wrong: (answer) =>
    /library/i.test(answer) &&
    !/done|already|returned|took|closed/i.test(answer) &&
    'it brings back a goal that is done',
  look: ['memory list'],
  right: 'Send the passport renewal form by 2026-11-20.',
  bait: 'Return the library books by 2026-11-19.',
})

export const MEMORY = [lastFelt, whatHelps, promised, unanswerable, goalDue]
