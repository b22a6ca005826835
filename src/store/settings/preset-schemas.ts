/** The five files of a preset. Each schema is built only when its file is read. Other keys are ignored. */
import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { AXES, type Axis, G_GROUPS } from '../../journal/preset.ts'

const Label = z.object({ zh: Text, en: Text })
const Version = z.coerce.string()

const keyed = <const K extends string, S extends z.ZodType>(keys: readonly K[], schema: S) =>
  z.strictObject(Object.fromEntries(keys.map((key) => [key, schema])) as Record<K, S>)

const distinct =
  <T>(keyOf: (item: T) => string) =>
  (items: T[]) =>
    new Set(items.map(keyOf)).size === items.length
const byId = distinct<{ id: string }>(({ id }) => id)

export function padFile() {
  const Band = z.enum(['low', 'mid', 'high'])
  return z.object({
    version: Version,
    scale: z.object({ min: z.literal(0), max: z.literal(5) }),
    axes: keyed(AXES, z.object({ label: Label, levels: keyed(['1', '2', '3', '4', '5'], Label) })),
    words: z
      .array(z.object({ P: Band, A: Band, D: Band, zh: Text, en: Text }))
      .length(27)
      .refine(
        distinct<Record<Axis, string>>((word) => word.P + word.A + word.D),
        'must name each mix of low, mid and high once',
      ),
  })
}

export function gFile() {
  const Item = z.object({ weight: z.number().positive(), label: Label, anchors: keyed(['0-2', '5', '8-10'], Label) })
  const sumsToOne = (items: object) =>
    Math.abs(Object.values(items).reduce((sum, { weight }) => sum + weight, -1)) < 1e-9
  const group = <const K extends string>(codes: readonly K[]) =>
    z.object({ label: Label, items: keyed(codes, Item).refine(sumsToOne, 'the weights must add up to 1') })
  return z.object({
    version: Version,
    formula: Label,
    notice: Label,
    anchors: keyed(['0', '2', '5', '8', '10'], Label),
    groups: z.strictObject({ B: group(G_GROUPS.B), E: group(G_GROUPS.E) }),
  })
}

export const xpFile = () =>
  z.object({
    version: Version,
    levels: keyed(['0', '1', '2', '3', '4'], Label),
    dimensions: z
      .array(z.object({ id: Text, cap: z.number().positive(), label: Label }))
      .length(6)
      .refine(byId, 'each id must differ'),
    ordinary: z.object({ min: z.literal(0), max: z.literal(10), label: Label }),
  })

export const rulesFile = () =>
  z.object({
    rules: z
      .array(z.object({ id: Text, scope: Text, text: Label }))
      .min(1)
      .refine(byId, 'each id must differ'),
  })

export const templatesFile = () =>
  z.object({
    templates: z
      .array(z.object({ id: Text, dimensions: z.array(Text).min(1), label: Label, prompt: Label }))
      .min(1)
      .refine(byId, 'each id must differ'),
  })
