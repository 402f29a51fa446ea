import { useEffect, useRef } from 'preact/hooks'
import { Icon } from './icon'

interface Props {
  label: string
  value: string
  onChange: (text: string) => void
  onEnter?: () => void
}

/** A Search takes the focus on "/". */
export function Search({ label, value, onChange, onEnter }: Props) {
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => {
    const jump = (event: KeyboardEvent) => {
      if (event.key !== '/' || (event.target as Element).closest('input[type=search], dialog')) return
      event.preventDefault()
      input.current?.focus()
    }
    addEventListener('keydown', jump)
    return () => removeEventListener('keydown', jump)
  }, [])
  return (
    <div class="search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        maxLength={500}
        onInput={(event) => onChange(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && onEnter?.()}
      />
      {!value && <kbd>/</kbd>}
    </div>
  )
}
