/** A review as one HTML file. Its policy lets it load nothing, and run no script but its own. */
import { createHash } from 'node:crypto'
import type { Language } from '../../../journal/settings.ts'
import { html } from '../../charts/html.ts'
import type { Review } from '../review.ts'
import { pixelSection } from './pixels.ts'
import { SCRIPT } from './script.ts'
import { dayTable, gSection, moodSection, tiles, trackerSection, xpSection } from './sections.ts'
import { STYLE } from './style.ts'
import { WORDS } from './words.ts'

/** Marks a file as one that a later review may replace. */
export const GENERATOR = html`<meta name="generator" content="etrace review">`

export function reviewPage(review: Review, language: Language): string {
  const words = WORDS[language]
  const { coverage, shared, today } = review
  const scriptHash = createHash('sha256').update(SCRIPT).digest('base64')
  const sections = [tiles, pixelSection, moodSection, trackerSection, gSection, xpSection, dayTable]
  return html`<!doctype html>
<html lang="${language}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${GENERATOR}
<title>${words.review}: ${words.title(review)}</title>
<style>${{ markup: STYLE }}</style></head>
<body><header><p>${words.review}</p><h1>${words.title(review)}</h1>
<p>${shared ? words.shared : [words.days(coverage.days), ' · ', words.words(coverage.words ?? 0)]}</p></header>
<main>${sections.map((section) => html`${section(review, words)}\n`)}</main>
<footer><p>${words.made(today)} ${!shared && words.personal}</p></footer>
<script>${{ markup: SCRIPT }}</script></body></html>
`.markup
}
