/** The preset's scales in one language: what each number means. */
import { AXES, G_CODES, type Preset } from '../../journal/preset.ts'
import type { Label, Language } from '../../journal/settings.ts'

const ladder = (steps: Record<string, Label>, language: Language) =>
  Object.entries(steps)
    .sort(([a], [b]) => Number.parseInt(a, 10) - Number.parseInt(b, 10))
    .map(([step, label]) => `${step} ${label[language]}`)
    .join('; ')

export const padScale = ({ pad }: Preset, language: Language): string[] =>
  AXES.map((axis) => `${pad.axes[axis].label[language]}: ${ladder(pad.axes[axis].levels, language)}`)

export const xpScale = ({ xp }: Preset, language: Language): string[] => [
  `${xp.dimensions.map(({ id, label }) => `${id} (${label[language]})`).join(', ')}: ${ladder(xp.levels, language)}`,
  `ordinary (${xp.ordinary.label[language]}): ${xp.ordinary.min}-${xp.ordinary.max}`,
]

export const gScale = ({ g }: Preset, language: Language): string[] =>
  G_CODES.map((code) => `${code} ${g.items[code].label[language]}: ${ladder(g.items[code].anchors, language)}`)
