/** The input fields that `memory add` and `remember` share. */
import * as z from 'zod'
import { DueArgument, Text } from '../../core/fields.ts'

const upTo = (most: number) => Text.max(most, `must have at most ${most} characters`)

export const MemoryId = Text.describe('The memory, as memory list shows it')

export const memoryFields = {
  text: upTo(500).describe('What to keep, in a sentence'),
  aliases: z.array(upTo(60)).max(12).optional().describe('Other names of the same person, by which recall finds them'),
  due: DueArgument.optional().describe('The day by which a goal is to be done'),
  replaces: Text.optional().describe('The id of an older memory that no longer holds'),
}
