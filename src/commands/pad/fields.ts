import { spelled, Text } from '../../domain/fields.ts'
import { WORD_LIMIT } from '../../domain/models/emotions.ts'
import { parseSlot, SLOT_NAMES } from '../../domain/models/slots.ts'

export const Slot = spelled(parseSlot, `a time as HH:MM, or one of ${SLOT_NAMES.join(', ')}`)

export const Word = Text.max(WORD_LIMIT)
