import type { Section } from '../declaration.ts'

export const transfer: Section = {
  title: 'Moving in and out',
  topics: {},
  commands: {},
}
