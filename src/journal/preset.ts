import type { Label } from './settings.ts'

export const AXES = ['P', 'A', 'D'] as const
export type Axis = (typeof AXES)[number]
export type Band = 'low' | 'mid' | 'high'

export const G_GROUPS = { B: ['B1', 'B2', 'B3', 'B4'], E: ['E1', 'E2', 'E3', 'E4'] } as const
export const G_CODES = [...G_GROUPS.B, ...G_GROUPS.E] as const
export type GCode = (typeof G_CODES)[number]

export interface PadPreset {
  version: string
  axes: Record<Axis, { label: Label; levels: Record<'1' | '2' | '3' | '4' | '5', Label> }>
  words: (Record<Axis, Band> & Label)[]
}

export interface GItemPreset {
  weight: number
  label: Label
  anchors: Record<'0-2' | '5' | '8-10', Label>
}

export interface GPreset {
  /** The rubric version that predictions carry. */
  version: string
  formula: Label
  notice: Label
  anchors: Record<'0' | '2' | '5' | '8' | '10', Label>
  groups: Record<keyof typeof G_GROUPS, { label: Label }>
  /** The items of both groups. */
  items: Record<GCode, GItemPreset>
}

export interface XpPreset {
  version: string
  levels: Record<'0' | '1' | '2' | '3' | '4', Label>
  dimensions: { id: string; cap: number; label: Label }[]
  ordinary: { min: number; max: number; label: Label }
}

/** The five files of a preset. Each is read and checked when it is first asked for. */
export interface Preset {
  readonly pad: PadPreset
  readonly g: GPreset
  readonly xp: XpPreset
  readonly rules: { id: string; scope: string; text: Label }[]
  readonly questionTemplates: { id: string; dimensions: string[]; label: Label; prompt: Label }[]
}
