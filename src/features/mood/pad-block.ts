/** The text of the `ai:pad` block. A reading's own note stays out of it, since the block may be sent on. */

import { shortNumber } from '../../core/numbers.ts'
import { inert } from '../../document/note.ts'
import { markdownTable } from '../../document/table.ts'
import { AXES, type Axis, type PadPreset } from '../../journal/preset.ts'
import type { Language } from '../../journal/settings.ts'
import { wordOf } from './emotions.ts'
import { isRelayed, isSelfReport, type Reading } from './pad.ts'
import { slotLabel } from './slots.ts'

const WORDS = {
  en: {
    header: ['Slot', ...AXES, 'Word', 'Source'],
    relayed: 'relayed by an agent',
    person: 'you said',
    agent: 'the agent reports',
    estimate: 'the agent estimates',
  },
  zh: {
    header: ['时段', ...AXES, '词', '来源'],
    relayed: '由 AI 转录',
    person: '你的自评',
    agent: 'AI 称你的自评为',
    estimate: 'AI 的估计为',
  },
}

/** `P 4, A 2.5`, of the axes that are there. */
export const levelsText = (levels: Partial<Record<Axis, number | null>>): string =>
  AXES.flatMap((axis) => (typeof levels[axis] === 'number' ? `${axis} ${shortNumber(levels[axis])}` : [])).join(', ')

export const whoSaid = (from: 'person' | 'agent' = 'agent', language: Language = 'en'): string => WORDS[language][from]

/** The person's numbers, and the estimate that an agent has set beside them. */
export const disagreement = (own: string, estimate: string, language: Language = 'en'): string =>
  `${WORDS[language].person} ${own}; ${WORDS[language].estimate} ${estimate}`

export function sourceCell(
  provenance: string,
  relayed: boolean,
  own: { text?: string; from?: 'person' | 'agent'; disagreement?: string },
  language: Language,
): string {
  const remarks = [
    relayed && WORDS[language].relayed,
    own.text && `${whoSaid(own.from, language)} ${own.text}`,
    own.disagreement,
  ].filter(Boolean)
  return remarks.length > 0 ? `${provenance} (${remarks.join('; ')})` : provenance
}

export function padBlock(
  readings: (Reading & { self_value_from?: 'person' | 'agent' })[],
  chartLink: string,
  preset: PadPreset,
  language: Language,
): string {
  const rows = readings.map((reading) => {
    const { point, estimate } = reading
    return [
      slotLabel(point.slot, language),
      ...AXES.map((axis) => (point[axis] === undefined ? '' : shortNumber(point[axis]))),
      // An unclosed comment or tag in a word would hide the rest of the note when it is rendered.
      wordOf(point, preset, language)?.replaceAll('<', '&lt;') ?? '',
      sourceCell(
        isSelfReport(reading) ? 'self_report' : 'model_inference',
        isRelayed(reading),
        {
          text: levelsText(point.self_value ?? {}),
          from: reading.self_value_from,
          disagreement: estimate && disagreement(levelsText(point), levelsText(estimate), language),
        },
        language,
      ),
    ]
  })
  return inert(`![PAD](${chartLink})\n\n${markdownTable(WORDS[language].header, rows)}`)
}
