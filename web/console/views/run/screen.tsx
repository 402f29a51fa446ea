// The live view: pictures of the page, and a pane of glass over them that takes the mouse and the keys.
import { useRef } from 'preact/hooks'
import type { Input } from '../../api/input'
import type { Picture, RunInfo } from '../../api/types'
import { Button, Empty } from '../../ui/parts'

const namedKeys = /^(Enter|Tab|Backspace|Delete|Home|End|Page(Up|Down)|Arrow\w+)$/
const modifiersOf = (e: MouseEvent | KeyboardEvent) => +e.altKey + 2 * +e.ctrlKey + 4 * +e.metaKey + 8 * +e.shiftKey

export function Screen({ info, picture, send }: { info: RunInfo; picture?: Picture; send: (input: Input) => void }) {
  const frame = useRef<HTMLElement>(null)
  const yours = info.state === 'recording' || info.state === 'challenge'
  return (
    <section class={`card screen ${yours ? 'yours' : ''}`} aria-label="Live view" ref={frame} tabIndex={-1}>
      <div class="address">
        {yours && <Button look="quiet" icon="back" label="Go back" onClick={() => send({ kind: 'back' })} />}
        <code>{picture?.url}</code>
        {picture && (
          <small>
            {yours
              ? 'Your clicks and keys go to the page. Esc leaves it.'
              : info.state === 'done'
                ? 'Last picture'
                : 'Live'}
          </small>
        )}
      </div>
      {picture ? (
        <div class="view">
          <img src={`data:image/jpeg;base64,${picture.jpeg}`} alt="The page as the browser shows it" />
          {yours && <Glass picture={picture} send={send} leave={() => frame.current?.focus()} />}
        </div>
      ) : (
        <Empty title={info.state === 'done' ? 'The page is closed' : 'Waiting for the page…'}>
          {info.state === 'done' && <p>Pictures are shown only while a run is live, and are never kept.</p>}
        </Empty>
      )}
    </section>
  )
}

/** The Glass is a text area, so that pasting, input methods and a phone's keyboard work. */
function Glass({ picture, send, leave }: { picture: Picture; send: (input: Input) => void; leave: () => void }) {
  function at(event: MouseEvent) {
    const box = (event.currentTarget as Element).getBoundingClientRect()
    const scale = picture.width / box.width
    return {
      x: (event.clientX - box.left) * scale,
      y: (event.clientY - box.top) * scale,
      modifiers: modifiersOf(event),
    }
  }
  const press = (kind: string) => (event: MouseEvent) =>
    event.button < 3 &&
    send({ kind, ...at(event), button: ['left', 'middle', 'right'][event.button], clicks: event.detail })
  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return
    if (event.key === 'Escape') return leave()
    const command = event.ctrlKey || event.metaKey
    // Pasting, dead keys and the browser's own shortcuts are left to this browser.
    if (!namedKeys.test(event.key) && !(command ? /^[azy]$/ : /^[ -~]$/).test(event.key)) return
    event.preventDefault()
    // On a Mac, Option only chooses the character.
    send({ kind: 'key', key: event.key, modifiers: modifiersOf(event) & (event.key.length === 1 ? ~1 : ~0) })
  }
  function onText(event: Event) {
    const area = event.currentTarget as HTMLTextAreaElement
    if ((event as InputEvent).isComposing || !area.value) return
    send({ kind: 'text', text: area.value })
    area.value = ''
  }
  return (
    <textarea
      aria-label="The page. Your keys go to it, and Escape leaves it."
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      data-width={picture.width}
      onMouseDown={press('down')}
      onMouseUp={press('up')}
      onMouseMove={(event) => send({ kind: 'move', ...at(event), button: event.buttons & 1 ? 'left' : undefined })}
      onWheel={(event) => {
        event.preventDefault()
        send({ kind: 'wheel', ...at(event), deltaX: event.deltaX, deltaY: event.deltaY })
      }}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={onKeyDown}
      onInput={onText}
      onCompositionEnd={onText}
    />
  )
}
