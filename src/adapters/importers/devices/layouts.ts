/** The CSV files of Google Fit, Oura, Whoop and Garmin: which column holds what, in the languages that we know. */
import { posix } from 'node:path'
import { columnKey, type Header } from './table.ts'

export interface Column {
  name: string
  /** Its headings, between bars. Of several that a file has, the first counts. */
  headings: string
  unit: string | null
  /** The unit of a bare number in the file, if it is another. */
  given?: string
  isWhole?: boolean
  /** Whether a day's rows add up. Otherwise the one with the longest sleep counts, or the last. */
  adds?: boolean
}

export interface Layout {
  source: string
  date: string
  /** Headings that tell it from other files: it has one of each. */
  marks: string[]
  /** For files whose headings do not tell. */
  fileName?: RegExp
  columns: Column[]
  /** Leaves out the rows whose cell under this heading does not match. */
  only?: [headings: string, cell: RegExp]
  /** Whether a short row lacks its first cells. */
  padsLeft?: boolean
}

export const DATE = 'Date|Datum|Fecha|Data|Dato|Päivämäärä|Дата|日期|日付|날짜'

const steps = (headings: string): Column => ({ name: 'steps', headings, unit: null, isWhole: true })
const sleep = (headings: string, given?: string): Column => ({ name: 'sleep', headings, unit: 'min', given })
const pulse = (headings: string): Column => ({ name: 'resting-heart-rate', headings, unit: 'bpm' })
const hrv = (headings: string): Column => ({ name: 'hrv', headings, unit: 'ms' })
const score = (name: string, headings: string): Column => ({ name, headings, unit: null })

const FIT_STEPS = 'Step count|Schrittzahl|Nombre de pas|Recuento de pasos|Contagem de passos|Conteggio passi'
const FIT_WEIGHT = 'Average weight (kg)|Durchschnittsgewicht (kg)|Poids moyen (kg)|Peso medio (kg)|Peso médio (kg)'
const FIT_MOVING = 'Move Minutes count|Anzahl der Aktivitätsminuten|Nombre de minutes actives'
const FIT_DISTANCE = 'Distance (m)|Distanz (m)|Distancia (m)|Distância (m)|Distanza (m)'
const OURA_SLEEP = 'Total Sleep Duration|Total Sleep Time'
const GARMIN_TYPE =
  "Activity Type|Aktivitätstyp|Type d'activité|Tipo de actividad|Tipo di attività|Tipo de atividade|Activiteittype|Aktivitetstyp|Aktivitetstype|Typ aktywności|Typ aktivity|活动类型|アクティビティタイプ"
const GARMIN_TIME = 'Time|Total Time|Zeit|Gesamtzeit|Durée|Temps|Tiempo|Tempo|Tijd|Tid|Czas|Čas|时间|タイム'
const GARMIN_CALORIES = 'Calories|Kalorien|Calorías|Calorie|Calorias|Calorieën|Kalorier|Kalorie|热量消耗|カロリー'
const GARMIN_PULSE = 'Resting Heart Rate|Ruheherzfrequenz|Fréquence cardiaque au repos|Frecuencia cardiaca en reposo'
const GARMIN_SLEEP = 'Duration|Dauer|Durée|Duración'
const GARMIN_SCORE = 'Score|Puntuación'

const LAYOUTS: Layout[] = [
  {
    source: 'google-fit',
    date: DATE,
    marks: [
      `${FIT_STEPS}|${FIT_WEIGHT}|${FIT_MOVING}`,
      `${FIT_MOVING}|${FIT_DISTANCE}|Calories (kcal)|Kalorien (kcal)|Heart Points|Max weight (kg)|Average weight (kg)`,
    ],
    columns: [
      steps(FIT_STEPS),
      { name: 'weight', headings: FIT_WEIGHT, unit: 'kg' },
      { name: 'distance', headings: FIT_DISTANCE, unit: 'km', given: 'm' },
      { name: 'move-minutes', headings: FIT_MOVING, unit: 'min' },
      { name: 'walking', headings: 'Walking duration (ms)', unit: 'min', given: 'ms', isWhole: true },
    ],
  },
  {
    source: 'whoop',
    // A cycle starts with falling asleep, so two may start on one date.
    date: 'Wake onset|Beginn des Aufwachens',
    marks: ['Cycle start time|Startzeit des Zyklus', 'Recovery score %|Day Strain|Erholungswert %'],
    only: ['Wake onset|Beginn des Aufwachens', /./],
    columns: [
      sleep('Asleep duration (min)|Schlafdauer (Min.)'),
      pulse('Resting heart rate (bpm)|Ruheherzfrequenz (Schläge pro Minute)'),
      hrv('Heart rate variability (ms)|Herzfrequenzvariabilität (ms)'),
      { name: 'recovery', headings: 'Recovery score %|Erholungswert %', unit: '%' },
      score('strain', 'Day Strain|Tagesbelastung'),
    ],
  },
  {
    source: 'oura',
    date: 'day',
    marks: ['total_sleep_duration'],
    only: ['type', /^long_sleep$/i],
    padsLeft: true,
    columns: [
      { ...sleep('total_sleep_duration', 's'), isWhole: true, adds: true },
      pulse('lowest_heart_rate'),
      hrv('average_hrv'),
    ],
  },
  {
    source: 'oura',
    date: 'date',
    marks: [`${OURA_SLEEP}|Lowest Resting Heart Rate|Average HRV|Readiness Score`],
    columns: [
      { ...sleep(OURA_SLEEP, 's'), isWhole: true },
      pulse('Lowest Resting Heart Rate'),
      hrv('Average HRV'),
      score('sleep-score', 'Sleep Score'),
      score('readiness', 'Readiness Score'),
      steps('Steps'),
    ],
  },
  ...(
    [
      [/daily_?activity/i, steps('steps')],
      [/daily_?sleep/i, score('sleep-score', 'score')],
      [/daily_?readiness/i, score('readiness', 'score')],
    ] as const
  ).map(([fileName, column]) => ({
    ...{ source: 'oura', date: 'day', marks: [column.headings], padsLeft: true },
    ...{ fileName, columns: [column] },
  })),
  {
    source: 'garmin',
    date: DATE,
    marks: [GARMIN_TYPE, GARMIN_TIME],
    // Its distances are in kilometres, miles or metres, and it does not say which. Its steps are one workout's.
    columns: [
      { name: 'workout', headings: GARMIN_TIME, unit: 'min', given: 'clock', adds: true },
      { name: 'workout-calories', headings: GARMIN_CALORIES, unit: 'kcal', isWhole: true, adds: true },
    ],
  },
  {
    source: 'garmin',
    date: `${DATE}|Sleep Score 7 Days|Sleep Score 4 Weeks`,
    marks: [GARMIN_SCORE, GARMIN_SLEEP, `${GARMIN_PULSE}|Quality|Bedtime|Body Battery`],
    columns: [sleep(GARMIN_SLEEP, 'clock'), score('sleep-score', GARMIN_SCORE), pulse(GARMIN_PULSE)],
  },
]

/** -1 if it has none of them. */
export const columnOf = ({ keys }: Header, headings: string): number =>
  headings
    .split('|')
    .map((heading) => keys.indexOf(columnKey(heading)))
    .find((at) => at >= 0) ?? -1

export const layoutOf = (header: Header, path: string): Layout | undefined =>
  LAYOUTS.find(
    ({ date, marks, fileName }) =>
      [date, ...marks].every((headings) => columnOf(header, headings) >= 0) &&
      (fileName?.test(posix.basename(path)) ?? true),
  )

/** Garmin's report of a year of sleep has a row a week. */
export const isWeeklyAverages = (header: Header): boolean =>
  columnOf(header, 'Avg Duration') >= 0 && columnOf(header, 'Avg Score|Avg Bedtime') >= 0
