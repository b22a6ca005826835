import type { Section } from '../declaration.ts'

export const sharing: Section = {
  title: 'Mail, Notion and git',
  topics: {},
  commands: {},
}
