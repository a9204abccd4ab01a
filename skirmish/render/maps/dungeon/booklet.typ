// All words arrive as data, never as markup, so nothing that a user wrote can be run.
#let data = json(bytes(sys.inputs.data))
#let (width, height) = data.paper.map(side => side * 1mm)
#let svg(text, ..size) = image(bytes(text), format: "svg", ..size)

#set document(title: data.title, date: none)
#set page(width: width, height: height, margin: data.margin * 1mm)
#set text(font: "Libertinus Serif", size: 9.5pt, overhang: false)

#let sheets(pages) = for (drawing, landscape) in pages {
  page(flipped: landscape, place(top + left, svg(drawing)))
}

// A word too long for its column would run into the margin.
#show regex("\S{30,}"): word => word.text.clusters().join(sym.zws)

#let entry(item) = block(breakable: item.long, below: 1.1em, grid(
  columns: (8mm, 1fr),
  text(weight: "bold", size: 11pt, item.label),
  {
    set par(spacing: 0.7em, leading: 0.5em)
    par[#strong(item.heading) #h(0.4em) #emph(item.gist)]
    for line in item.prose { par(line) }
    for (who, stats) in item.monsters { par(hanging-indent: 1em)[#strong(who) #h(0.3em) #stats] }
    if item.facts.len() > 0 { par(item.facts.join(" ")) }
  },
))

#sheets(data.maps)

#if data.key != none {
  // Letters rise above and hang below their lines, and the margins are to be bare.
  set page(margin: (data.margin + 1.5) * 1mm, columns: 2)
  place(top, float: true, scope: "parent", block(width: 100%, {
    block(below: 0.9em, text(size: 18pt, weight: "bold", data.title))
    emph(data.byline)
    grid(
      columns: (7mm, 1fr) * 4,
      align: horizon,
      row-gutter: 0.5mm,
      ..data.legend.map(((sign, meaning)) => (svg(sign), meaning)).flatten(),
    )
    line(length: 100%, stroke: 0.5pt)
  }))
  for line in data.notes { par(spacing: 0.7em, leading: 0.5em, line) }
  for item in data.key { entry(item) }
}

#sheets(data.battle)
