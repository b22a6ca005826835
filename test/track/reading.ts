/** Trackers of texts alone, with no folder around them. */
import { addDays } from '../../src/core/days.ts'
import { parseNote } from '../../src/document/note.ts'
import { trackerSummary } from '../../src/features/trackers/figures.ts'
import { mentionsOf } from '../../src/features/trackers/mentions.ts'
import { readSeries } from '../../src/features/trackers/series.ts'
import { trackersOn } from '../../src/features/trackers/trackers.ts'
import { describeTracker } from '../../src/features/trackers/wording.ts'

const MONDAY = '2026-03-02'

export const describedIn = (note) =>
  trackersOn(readSeries([{ date: MONDAY, mentions: mentionsOf(note) }], [], {}).series, MONDAY).map(describeTracker)

export const found = (text) => describedIn(parseNote(Buffer.from(text)))

/** One text a day, from a Monday on. */
export function readDays(texts, settings = {}, measurements = []) {
  const days = texts.map((text, at) => ({
    date: addDays(MONDAY, at),
    mentions: mentionsOf(parseNote(Buffer.from(text))),
  }))
  const { series, unread } = readSeries(days, measurements, settings)
  const last = days.at(-1).date
  const summaries = series.map((each) => trackerSummary(each, MONDAY, last, last))
  return { summaries, first: summaries[0], values: Object.values(summaries[0]?.by_day ?? {}), unread }
}
