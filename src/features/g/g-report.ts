/** The text of the `ai:g` block. */

import { clamp, oneDecimal } from '../../core/numbers.ts'
import { inert } from '../../document/note.ts'
import { markdownTable } from '../../document/table.ts'
import { G_GROUPS, type GPreset } from '../../journal/preset.ts'
import type { Language } from '../../journal/settings.ts'
import { disagreement, sourceCell } from '../mood/pad-block.ts'
import { type Calibration, LEAST_GAIN, TEST_DAYS, TRAINING_DAYS } from './calibration.ts'
import { G_LINES, type GItem, type GRatings, gScores, itemOrigin, selfValueFrom } from './g.ts'

const WORDS = {
  en: {
    header: ['Item', 'Score', 'Source'],
    absent: 'n/a',
    on: 'Calibrated G',
    off: 'Calibration off: ',
    fills: 'A gap_fill stands in for an item with no evidence, and comes from the days around. Missing is never zero.',
  },
  zh: {
    header: ['项目', '分数', '来源'],
    absent: '缺',
    on: '校准后 G',
    off: '校准未启用：',
    fills: 'gap_fill 是补值：这一项当天没有依据，数字取自前后的日子。缺失不等于零分。',
  },
}

export function calibrationReason(calibration: Calibration, language: Language): string {
  const error = (value: number | null) => value?.toFixed(2)
  const [raw, corrected] = [error(calibration.mae_raw), error(calibration.mae_corrected)]
  const [lateRaw, lateCorrected] = [error(calibration.recent_mae_raw), error(calibration.recent_mae_corrected)]
  const [trained, tested] = [Math.min(calibration.labelled_days, TRAINING_DAYS), calibration.test_days]
  const reasons = {
    too_few_days: {
      en: `too few days with feedback: ${trained} of ${TRAINING_DAYS} to learn from, ${tested} of ${TEST_DAYS} to test on`,
      zh: `有反馈的日子还不够：学习用 ${trained}/${TRAINING_DAYS} 天，检验用 ${tested}/${TEST_DAYS} 天`,
    },
    recently_worse: {
      en: `on the last ${TEST_DAYS} test days it raised the mean error from ${lateRaw} to ${lateCorrected}`,
      zh: `最近 ${TEST_DAYS} 个检验日里，校准使平均误差从 ${lateRaw} 升到 ${lateCorrected}`,
    },
    no_gain: {
      en: `the mean error is ${raw} without it and ${corrected} with it, which gains less than ${LEAST_GAIN}`,
      zh: `平均误差校准前为 ${raw}，校准后为 ${corrected}，改善不到 ${LEAST_GAIN}`,
    },
    on: {
      en: `over ${tested} test days it cut the mean error from ${raw} to ${corrected}`,
      zh: `在 ${tested} 个检验日里，校准使平均误差从 ${raw} 降到 ${corrected}`,
    },
  }
  return reasons[calibration.status][language]
}

export function calibratedG(items: GItem[], { enabled, bias }: Calibration, preset: GPreset): number | null {
  const corrected = items.map(({ code, value }) => ({ code, value: clamp(value + (bias[code] ?? 0), 0, 10) }))
  return enabled ? gScores(corrected, preset).G : null
}

function legend(preset: GPreset, language: Language): string[] {
  const anchors = (labels: [string, Record<Language, string>][]) =>
    labels
      .sort(([a], [b]) => Number.parseInt(a, 10) - Number.parseInt(b, 10))
      .map(([level, label]) => `${level} ${label[language]}`)
      .join(' · ')
  const groups = (['B', 'E'] as const).flatMap((group) => [
    `**${preset.groups[group].label[language]}**`,
    G_GROUPS[group]
      .map((code) => ({ code, ...preset.items[code] }))
      .map(
        (item) => `- ${item.code} ${item.label[language]} (${item.weight}): ${anchors(Object.entries(item.anchors))}`,
      )
      .join('\n'),
  ])
  const scale = anchors(Object.entries(preset.anchors))
  return [preset.formula[language], ...groups, scale, WORDS[language].fills, preset.notice[language]]
}

export function reportText(
  { items, ratings }: { items: GItem[]; ratings?: GRatings },
  calibration: Calibration,
  preset: GPreset,
  language: Language,
): string {
  const words = WORDS[language]
  const shown = (value: number | null) => (value === null ? words.absent : oneDecimal(value))
  const rows = items.map((item) => {
    const origin = itemOrigin(item, ratings)
    const provenance = origin === 'estimate' ? 'model_inference' : item.provenance
    return [
      `${item.code} ${preset.items[item.code].label[language]}`,
      shown(item.value),
      sourceCell(
        provenance,
        origin === 'relayed',
        {
          text: item.self_value?.toString(),
          from: selfValueFrom(item, ratings),
          disagreement: item.estimate && disagreement(`${item.value}`, `${item.estimate.value}`, language),
        },
        language,
      ),
    ]
  })
  const scores = gScores(items, preset)
  const paragraphs = [
    markdownTable(words.header, rows),
    G_LINES.map((line) => `${line} ${shown(scores[line])}`).join(' · '),
    calibration.enabled
      ? `${words.on} ${shown(calibratedG(items, calibration, preset))}`
      : words.off + calibrationReason(calibration, language),
    ...legend(preset, language),
  ]
  return inert(paragraphs.join('\n\n'))
}
