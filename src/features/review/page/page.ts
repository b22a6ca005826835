/** A review as a page. */
import type { Language } from '../../../journal/settings.ts'
import { html } from '../../charts/html.ts'
import type { PageNote } from '../reading.ts'
import type { Review } from '../review.ts'
import { htmlFile } from './frame.ts'
import type { FindPhoto } from './markdown.ts'
import { noteSection, reader, summarySection } from './notes.ts'
import { calendarSection, pixelSection } from './pixels.ts'
import { SCRIPT } from './script.ts'
import { dayTable, gSection, moodSection, scaleSection, tiles, xpSection } from './sections.ts'
import { READING_STYLE, STYLE } from './style.ts'
import { trackerSection } from './trackers.ts'
import { WORDS } from './words.ts'

export function reviewPage(review: Review, notes: PageNote[], language: Language, findPhoto: FindPhoto): string {
  const words = WORDS[language]
  const { coverage, shared, today } = review
  const sections = [
    tiles(review, words),
    shared && scaleSection(words, review.g.items.length > 0),
    summarySection(review, words),
    calendarSection(review, words),
    moodSection(review, words),
    trackerSection(review, words),
    gSection(review, words),
    xpSection(review, words),
    pixelSection(review, words),
    noteSection(review, notes, words, findPhoto),
    dayTable(review, words),
  ]
  const body = html`<header><p>${words.review}</p><h1>${words.title(review)}</h1>
<p>${shared ? words.shared : [words.days(coverage.days), ' · ', words.words(coverage.words ?? 0)]}</p>
${notes.length > 0 && html`<a class="button" href="#notes">${words.readAndFind}</a>`}</header>
<main>${sections.map((section) => html`${section}\n`)}</main>
<footer><p>${words.made(today)} ${!shared && words.personal}</p></footer>${reader(words)}`
  const title = `${words.review}: ${words.title(review)}`
  return htmlFile({ language, title, style: STYLE + READING_STYLE, body, script: SCRIPT })
}
