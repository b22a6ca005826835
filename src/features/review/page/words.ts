/** What the review page says, in each language. */
import { type Day, longDay, WEEKDAY_NAMES, weekday } from '../../../core/days.ts'
import { counted, monthName, shortDay } from '../../../core/wording.ts'
import type { Language } from '../../../journal/settings.ts'
import { type Period, periodTitle } from '../period.ts'

const en = {
  review: 'Review',
  title: periodTitle,
  longDay,
  shortDay,
  month: (day: Day) => monthName(day).slice(0, 3),
  weekdays: WEEKDAY_NAMES.map((name) => name.slice(0, 3)),
  days: (count: number) => counted(count, 'day'),
  words: (count: number) => counted(count, 'word'),
  streak: (count: number) => `best streak ${count}`,
  now: (count: number) => `now ${count}`,
  change: (amount: string) => `${amount} on the period before`,
  mean: (amount: string) => `mean ${amount}`,
  inAll: (amount: string) => `${amount} in all`,
  filled: (count: number) => `Left out of the mean of G: ${counted(count, 'day')} with a fill.`,
  more: (count: number) => `${counted(count, 'rarer tracker')} not shown.`,
  yearInPixels: (year: string) => `${year} in pixels`,
  made: (day: Day) => `Made by etrace on ${longDay(day)}.`,
  shared:
    'Only readings that the writer entered and trackers that they chose. No journal text, and nothing from an AI.',
  personal: 'This page quotes your journal, except what is marked private. To hand one over, make it with --share.',
  origins: { self: 'Self-report', relayed: 'Relayed by an agent', estimate: 'AI estimate', fill: 'Includes a fill' },
  axes: { P: 'Pleasure', A: 'Arousal', D: 'Control' },
  mood: 'Mood',
  moodScale: 'Pleasure from 0 to 5, where 3 is neutral. A mark is a day’s mean.',
  weeklyMean: 'The line is the mean of the week around a day.',
  gTitle: 'G: stability and exploration',
  gScale: 'From 0 to 10, the weighted mean of eight ratings of a day. It is not a clinical measure.',
  xpTitle: 'XP: growth',
  xpScale: 'Points that the agent gave each day. A day without a score has no bar.',
  written: 'Days written',
  rated: 'Days rated',
  dayByDay: 'Day by day',
  byWeekday: 'By weekday',
  trackers: 'Trackers',
  trackerScale: 'A bar is an amount, or how often it came up. A flat line is none; a gap is not known.',
  everyDay: 'Every day, as a table',
  day: 'Day',
  item: 'Item',
  source: 'Source',
  opening: 'Opening words',
  feeling: 'In a word',
  low: 'low',
  high: 'high',
  noReading: 'No reading',
  noReadings: 'No readings in these days.',
  pick: 'Choose a day, or move with the arrow keys.',
}

export type Words = typeof en

const WEEKDAYS = [...'一二三四五六日'].map((name) => `周${name}`)
const month = (day: Day) => `${Number(day.slice(5, 7))}月`
const date = (day: Day) => `${month(day)}${Number(day.slice(8))}日`
const year = (day: Day) => `${day.slice(0, 4)}年`

const zh: Words = {
  review: '回顾',
  title: ({ kind, from, to }: Period) =>
    year(from) + (kind === 'year' ? '' : kind === 'month' ? month(from) : `${date(from)} – ${year(to)}${date(to)}`),
  longDay: (day) => `${year(day)}${date(day)} ${WEEKDAYS[weekday(day)]}`,
  shortDay: date,
  month,
  weekdays: WEEKDAYS,
  days: (count) => `${count} 天`,
  words: (count) => `${count} 字`,
  streak: (count) => `最长连续 ${count} 天`,
  now: (count) => `当前 ${count} 天`,
  change: (amount) => `比上一期 ${amount}`,
  mean: (amount) => `平均 ${amount}`,
  inAll: (amount) => `共 ${amount}`,
  filled: (count) => `有 ${count} 天含补值，未计入 G 的平均值。`,
  more: (count) => `另有 ${count} 个较少出现的项目未显示。`,
  yearInPixels: (name) => `${name} 年的每一天`,
  made: (day) => `由 etrace 于${year(day)}${date(day)}生成。`,
  shared: '只含本人填写的评分和本人选定的追踪项，不含日记文字，也不含 AI 的判断。',
  personal: '本页引用了你的日记（标为私密的除外）。要交给别人，请用 --share 生成。',
  origins: { self: '自评', relayed: '由 AI 转录', estimate: 'AI 估计', fill: '含补值' },
  axes: { P: '愉悦', A: '激活', D: '掌控' },
  mood: '心情',
  moodScale: '愉悦度 0 到 5 分，3 为中性。每个点是一天的平均值。',
  weeklyMean: '曲线是前后一周的平均值。',
  gTitle: 'G：稳定与探索',
  gScale: '0 到 10 分，是一天八项评分的加权平均，不是临床量表。',
  xpTitle: 'XP：成长',
  xpScale: 'AI 给每天的分数。没有评分的日子不画。',
  written: '写了日记',
  rated: '打了分',
  dayByDay: '逐日',
  byWeekday: '按星期',
  trackers: '追踪项',
  trackerScale: '柱高表示数量或出现的频率。平线表示没有，空白表示不知道。',
  everyDay: '每日明细',
  day: '日期',
  item: '项目',
  source: '来源',
  opening: '开头',
  feeling: '用词',
  low: '低',
  high: '高',
  noReading: '没有记录',
  noReadings: '这段时间没有记录。',
  pick: '点选一天，或用方向键移动。',
}

export const WORDS: Record<Language, Words> = { en, zh }
