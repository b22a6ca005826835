/** What trackers are called, and what a name says about values that could mean two things. */

/** `#run` is a tag, `@robin` a person, `weight:: 74.1` and front matter are fields, `- [x] Meditate` is a task. */
export type TrackerKind = 'tag' | 'person' | 'field' | 'task'

/** The name under which a tracker is known, from any way of typing it. */
export const trackerName = (typed: string): string =>
  typed
    .trim()
    .replace(/^[#＃]?\[\[(.*)\]\]$|^[#＃]/, '$1')
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s+/g, '-')

/** As the person would type it. */
export const trackerLabel = ({ name, kind }: { name: string; kind: TrackerKind }): string =>
  kind === 'tag' ? `#${name}` : name

/** What apps put into notes, which tracks nothing. */
const BOOKKEEPING =
  /^(?:u?id|uuid|title|alias(?:es)?|summary|description|status|date|time|day|week|month|quarter|year|created|modified|updated|heading|done|todo|doing|now|later|due|scheduled|start|completion|cancelled|collapsed|colou?r|public|private|publish(?:ed)?|draft|share|pinned|starred|favou?rite|archived|toc|version|location|coordinates|lat(?:itude)?|lng|lon(?:gitude)?|icon|template-including-parent|exclude-from-graph-view|(?:created|updated|modified)[-_]at|date[-_](?:created|modified|updated)|background-.*|banner.*|cssclass.*|(?:sr|dg|card|query|hl|ls|excalidraw|kanban|journal-(?:date|start|end|index))[-_].*|logseq\..*|(?:location|position)\..*)$/

export const isBookkeeping = (field: string): boolean => BOOKKEEPING.test(field)

const hasWord = (words: string) => {
  const known = new Set(words.split(' '))
  return (name: string) => name.split(/[-_./]/).some((word) => known.has(word))
}

const namesLength = hasWord('duration hours length total spent')
const namesMoment = hasWord(
  'bed bedtime wake woke wakeup waketime awake up rise fell sunrise sunset alarm lights clock at start started end ended arrived left onset breakfast lunch dinner 起床 入睡 就寝',
)

export const namesTimeOfDay = (name: string): boolean =>
  namesMoment(name) && !namesLength(name) && !/time-in-/.test(name)

export const namesBedtime = (name: string): boolean =>
  namesTimeOfDay(name) && /bed|lights|入睡|就寝/.test(name) && !/out-of/.test(name)

/** A night's sleep is a level, like a weight: the nights of a month do not add up. */
export const namesSleep = hasWord('sleep slept asleep schlaf sommeil sueño 睡眠 睡觉')

/** For these, `25:30` is minutes and seconds. */
export const namesRace = hasWord('run running jog swim row plank pace 5k 10k mile parkrun')

export const namesMeasurement = hasWord(
  'weight bodyweight height waist hips bmi fat bodyfat heartrate bloodsugar blood systolic diastolic sys dia oxygen vo2max temp temperature fever pulse hr rhr hrv heart glucose spo2 balance gewicht poids peso 体重 体温',
)

export const namesTemperature = hasWord('temp temperature temperatur température fever fieber weather 体温 气温')

export const namesPressure = hasWord('bp pressure bloodpressure tension blutdruck 血压')

export const namesRating = hasWord(
  'mood anxiety depression stress pain headache nausea irritability tiredness wellbeing energy focus quality rating score happiness fatigue motivation productivity 心情 焦虑',
)

/** Counted in milligrams, and no medicine. */
export const namesIntake = hasWord('caffeine coffee tea sodium salt cholesterol nicotine')
