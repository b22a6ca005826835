import type { Section } from '../declaration.ts'

export const unattended: Section = {
  title: 'Running unattended',
  topics: {},
  commands: {},
}
