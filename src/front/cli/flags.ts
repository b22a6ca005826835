/** How a declaration's fields appear on the command line. */
import type * as z from 'zod'
import { type Command, writes } from '../../commands/declaration.ts'

export interface Flag {
  field: string
  /** Without the dashes. */
  name: string
  aliases: string[]
  /** No start of its name stands for it. */
  inFull?: boolean
  kind: 'boolean' | 'number' | 'string' | 'json'
  list: boolean
  required: boolean
  choices: string[]
  description?: string
  fallback?: unknown
}

type Definition = z.core.$ZodTypes['_zod']['def']

function describe(field: string, schema: z.core.$ZodType): Flag {
  const flag: Flag = {
    field,
    name: field.replaceAll('_', '-'),
    aliases: [],
    kind: 'string',
    list: false,
    required: true,
    choices: [],
  }
  for (let inner: z.core.$ZodType | undefined = schema; inner; ) {
    const def = inner._zod.def as Definition
    flag.description ??= (inner as z.ZodType).description
    if (def.type === 'default' || def.type === 'prefault') flag.fallback = def.defaultValue
    if (def.type === 'optional' || flag.fallback !== undefined) flag.required = false
    if (def.type === 'array') flag.list = true
    if (def.type === 'boolean' || def.type === 'number') flag.kind = def.type
    if (def.type === 'object' || def.type === 'record') flag.kind = 'json'
    if (def.type === 'enum') flag.choices = Object.values(def.entries).map(String)
    if (def.type === 'pipe') inner = def.in._zod.def.type === 'transform' ? def.out : def.in
    else inner = 'innerType' in def ? def.innerType : def.type === 'array' ? def.element : undefined
  }
  return flag
}

export const plainFlag = (field: string, kind: Flag['kind'], description: string): Flag => ({
  ...{ field, name: field.replaceAll('_', '-'), kind, description },
  ...{ aliases: [], list: false, required: false, choices: [] },
})

export const WRITE_FLAGS = [
  plainFlag('dry_run', 'boolean', 'Show what would change, and change nothing'),
  plainFlag('expect_revision', 'string', 'Write only if the folder is still at this store_revision'),
]

/** The fields that the command line can give, which are all but those that FILE holds. */
export function fieldFlags(command: Command): Flag[] {
  const { file, input, aliases = {} } = command
  const isInFile = (field: string) => file && ('json' in file ? !file.flags?.includes(field) : field === file.text)
  const flags = Object.entries(input.shape).flatMap(([field, schema]) =>
    isInFile(field) ? [] : describe(field, schema),
  )
  for (const flag of flags) flag.aliases = Object.keys(aliases).filter((alias) => aliases[alias] === flag.field)
  if (!('date' in input.shape)) flags.find(({ field }) => field === 'as_of')?.aliases.push('date')
  return flags
}

export const takesDate = ({ field }: Flag): boolean => ['date', 'as_of', 'from', 'to', 'month'].includes(field)

export const allFlags = (command: Command): Flag[] => [...fieldFlags(command), ...(writes(command) ? WRITE_FLAGS : [])]

/** The fields that bare words fill. A date is always one of them, where nothing else takes the last words. */
export function positionalFlags(command: Command): Flag[] {
  const flags = fieldFlags(command)
  const fields = new Set([...(command.positionals ?? []), ...(command.freeText ? [command.freeText] : [])])
  const declared = [...fields].flatMap((field) => flags.find((flag) => flag.field === field) ?? [])
  const date = flags.find(({ field }) => field === 'date' || field === 'as_of')
  const isOpenEnded = command.freeText || command.file || declared.some(({ list }) => list)
  return date && !isOpenEnded && !declared.includes(date) ? [...declared, date] : declared
}
