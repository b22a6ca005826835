/** What an app puts into a note before the person has written anything: a title, an empty bullet, their template. */

import { addDays, MONTH_NAMES, WEEKDAY_NAMES } from '../core/days.ts'
import { dayFormatter } from '../core/moment.ts'
import { CODE } from './own-template.ts'

const NAMES = [...MONTH_NAMES, ...WEEKDAY_NAMES].map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join('|')
const DATE_WORDS = new RegExp(
  String.raw`\b(?:${NAMES}|[ap]m)\b|[WQT]?\d+(?:st|nd|rd|th)?|(?:星期|周)[一二三四五六日天]|[\s.,:/_+年月日[\]-]`,
  'gi',
)

/** A line apart from the dates and times in it. */
export const undated = (line: string) => line.replace(DATE_WORDS, '')

const EMPTY_BULLET = /^(?:(?:[-*+]|\d+\.)(?: +\[ \])?|(?:title|id|collapsed):: .*)?$/

const isTitle = (line: string) =>
  /^(?:- )?#{1,2} /.test(line) && /\d/.test(line) && /^#+(?:daily(?:note|log)?|journal|diary)?$/i.test(undated(line))

/** Whether a text has nothing but a date for a title, empty bullets and Logseq's own properties. */
export function saysNothing(text: string): boolean {
  for (const [line] of text.matchAll(/\S.*/g)) {
    if (!EMPTY_BULLET.test(line.trimEnd()) && !(line.length < 80 && isTitle(line))) return false
  }
  return true
}

const DATED = '\0'

/** Of the months and weekdays, the long ones first. */
function namesIn(locale: string): string[] {
  const days = Array.from({ length: 12 }, (_, at) => addDays('2001-01-02', at * 31))
  return ['MMMM', 'dddd', 'MMM', 'ddd'].flatMap((token) => days.map((day) => dayFormatter(token, locale)(day)))
}

/** Tells whether a text is this template, filled in for some day or in part deleted, and nothing more. */
export function templateTest(template: string, locale: string): (text: string) => boolean {
  const lines = template
    .replace(CODE, (code) =>
      /tp\.(date|file\.(title|creation|last_mod))|moment\(|^<% *(today|yesterday|tomorrow|time)/.test(code)
        ? DATED
        : '',
    )
    .replace(/\{\{\s*(?:date|time|title|yesterday|tomorrow|[a-z]+day)\b[^}]*\}\}/gi, DATED)
    .split(/[\r\n]+/)
  const plain = (line: string) => line.trim().replace(/\s+/g, ' ').replace(/["']/g, '')
  const fixed = new Set([...lines, ...template.split(/[\r\n]+/), '---'].map(plain))
  const names = locale.startsWith('en') ? [] : namesIn(locale)
  const skeleton = (line: string) => undated(names.reduce((rest, name) => rest.replaceAll(name, ''), plain(line)))
  const dated = new Set(
    lines.filter((line) => line.includes(DATED)).map((line) => skeleton(line.replaceAll(DATED, '0'))),
  )
  return (text) => {
    for (const [line] of text.matchAll(/\S.*/g)) {
      if (!fixed.has(plain(line)) && !dated.has(skeleton(line)) && !saysNothing(line)) return false
    }
    return true
  }
}
