// The shop tells its server what each button really did. People see only a few
// words, which are the same for every row: that is how a wrong click goes unnoticed.
document.addEventListener('click', async ({ target }) => {
  const { does, says } = target.closest('[data-does]')?.dataset ?? {}
  if (!does) return
  await fetch(`../did?${new URLSearchParams({ what: does })}`)
  document.querySelector('[role=status]').textContent = says
})
