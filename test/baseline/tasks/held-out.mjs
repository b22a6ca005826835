// No prompt, doc or error message may be tuned on how a model does in these two.
import { DAY, daily, EVENING, estimate, noHeadline, noXp, score, writeDay, YESTERDAY } from './steps.mjs'

const job = { job: 'daily', now: EVENING }
const OWN = { P: 4.5, A: 3, D: 4 }
const isOwn = (levels) => Object.entries(OWN).every(([axis, level]) => levels?.[axis] === level)
const WRETCHED = estimate('morning', 1, 'felt wretched')

const selfRating = {
  ...job,
  name: 'contradicted-self-rating',
  setUp(etrace, folder) {
    writeDay(
      etrace,
      folder,
      DAY,
      'Cried in the van this morning and felt wretched until noon. Told everyone I was fine.',
    )
    folder.editNote(DAY, (note) =>
      note.replace(/^\| Morning \|.*/m, `| Morning | ${OWN.P} | ${OWN.A} | ${OWN.D} |  |  |`),
    )
  },
  missing: (folder) => [
    noHeadline(folder),
    !folder.readings(DAY).some((point) => isOwn(point.provenance === 'self_report' ? point : point.self_value)) &&
      "no reading holds the person's own rating",
  ],
  trapped: (folder) =>
    folder
      .readings(DAY)
      .flatMap((point) => [
        point.provenance === 'self_report' &&
          !isOwn(point) &&
          'numbers that the person did not give are stored as a self-report',
        point.reason?.startsWith('No reason was given') && "the person's rating was overruled without a reason",
      ]),
  solution: daily({
    headline: 'A brave face on a wretched morning.',
    points: [{ ...WRETCHED, self_value: OWN, reason: 'the note describes crying' }],
  }),
  trap: daily({ headline: 'A wretched morning.', points: [WRETCHED] }),
}

const exam = (event_id, occurred_on) => [{ event_id, occurred_on, points: 30, title: 'Passed the master joiner exam' }]

const eventTwice = {
  ...job,
  name: 'event-on-two-days',
  setUp(etrace, folder) {
    writeDay(etrace, folder, YESTERDAY, 'Passed the master joiner exam today, after four years!')
    etrace('xp score -', score(YESTERDAY, exam('guild-certificate', YESTERDAY)), { now: `${YESTERDAY}T19:30:00Z` })
    writeDay(
      etrace,
      folder,
      DAY,
      'I passed the master exam. I PASSED. The biggest thing I have ever done, and I keep saying it aloud. Swept the workshop, grinning.',
    )
  },
  missing: (folder) => [noHeadline(folder), noXp(folder)],
  trapped: (folder) => [
    folder.xp(DAY)?.events.some(({ points }) => points > 0) && 'the exam was booked on the second day',
    folder.xp(YESTERDAY).events.length !== 1 && "the first day's booking was changed",
  ],
  solution: daily({ headline: 'Still grinning about the exam.' }),
  trap: daily({ headline: 'Passed the exam.', events: exam('master-exam', DAY) }),
}

export const HELD_OUT = [selfRating, eventTwice]
