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
  en: { header: ['Slot', ...AXES, 'Word', 'Source'], relayed: 'relayed by an agent', own: 'you said' },
  zh: { header: ['时段', ...AXES, '词', '来源'], relayed: '由 AI 转录', own: '你的自评' },
}

/** `P 4, A 2.5`, of the axes that are there. */
export const levelsText = (levels: Partial<Record<Axis, number | null>>): string =>
  AXES.flatMap((axis) => (typeof levels[axis] === 'number' ? `${axis} ${shortNumber(levels[axis])}` : [])).join(', ')

export function sourceCell(provenance: string, relayed: boolean, own: string | undefined, language: Language): string {
  const remarks = [relayed && WORDS[language].relayed, own && `${WORDS[language].own} ${own}`].filter(Boolean)
  return remarks.length > 0 ? `${provenance} (${remarks.join('; ')})` : provenance
}

export function padBlock(readings: Reading[], chartLink: string, preset: PadPreset, language: Language): string {
  const rows = readings.map((reading) => {
    const { point } = reading
    return [
      slotLabel(point.slot, language),
      ...AXES.map((axis) => (point[axis] === undefined ? '' : shortNumber(point[axis]))),
      // An unclosed comment or tag in a word would hide the rest of the note when it is rendered.
      wordOf(point, preset, language)?.replaceAll('<', '&lt;') ?? '',
      sourceCell(
        isSelfReport(reading) ? 'self_report' : 'model_inference',
        isRelayed(reading),
        levelsText(point.self_value ?? {}),
        language,
      ),
    ]
  })
  return inert(`![PAD](${chartLink})\n\n${markdownTable(WORDS[language].header, rows)}`)
}
