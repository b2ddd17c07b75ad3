### Vertaald door een taalmodel. Verbeteringen zijn welkom.

## A review's explanations

hub-it-gives-stalemate = Dat zet pat
hub-it-allows-mate-with = Dat laat mat toe met { $move }
hub-it-allows-mate-in = Dat laat mat in { $count } toe, te beginnen met { $move }
hub-it-misses-mate-with = Dat mist mat met { $move }
hub-it-misses-mate-in = Dat mist mat in { $count }, te beginnen met { $move }
hub-it-fails-to-take = Dat verzuimt terug te slaan met { $move }
hub-it-allows-move-which = Dat laat { $move } toe, wat { $text }
hub-it-misses-moves-which = Dat mist { $moves }, wat { $text }
hub-it-loses-the-pawn = Dat verliest de pion op { $square } door { $move }
hub-it-hangs-text-on = Dat laat { $text } op { $square } hangen: { $move }
hub-it-loses-material-after = Dat verliest materiaal na { $moves }
hub-wins-material = materiaal wint
hub-wins-a-pawn = een pion wint
hub-wins-a-knight = een paard wint
hub-wins-a-bishop = een loper wint
hub-wins-a-rook = een toren wint
hub-wins-a-queen = een dame wint
hub-forks-textfirst-and-textsecond = { $textFirst } en { $textSecond } in een vork neemt
hub-skewers-textfirst-and-textsecond = { $textFirst } en { $textSecond } in een spies neemt
hub-forks-text = { $text } in een vork neemt
hub-skewers-text = { $text } in een spies neemt
hub-pins-textfront-to-textback = { $textFront } pent op { $textBack }
hub-the-pawn = de pion
hub-the-knight = het paard
hub-the-bishop = de loper
hub-the-rook = de toren
hub-the-queen = de dame
hub-the-king = de koning
hub-two-pawns = twee pionnen
hub-two-knights = twee paarden
hub-two-bishops = twee lopers
hub-two-rooks = twee torens
hub-two-queens = twee dames

## Reports

hub-opening = Opening
hub-middlegame = Middenspel
hub-endgame = Eindspel
hub-white = Wit
hub-black = Zwart
hub-with-time = Met tijd
hub-in-time-trouble = In tijdnood
hub-from-a-position = Vanuit een stelling
hub-no-game-has-a = geen partij heeft een speler met die naam
hub-that-may-be-names = dat kan { $names } zijn: geef meer van de naam
hub-the-hub-is-busy = de hub is bezig met andere rapporten; probeer het zo opnieuw
hub-allows-mate = Laat mat toe
hub-misses-mate = Mist mat
hub-hangs-a-piece = Laat een stuk hangen
hub-allows-a-fork = Laat een vork toe
hub-allows-a-pin-or = Laat een penning of spies toe
hub-loses-material = Verliest materiaal
hub-misses-a-win-of = Mist materiaalwinst
hub-gives-stalemate = Zet pat

## Rooms and rated games

hub-there-is-no-such = die kamer bestaat niet; de link is misschien verlopen
hub-this-address-has-opened = dit adres heeft te veel kamers geopend; wacht tien minuten
hub-this-hub-has-no = deze hub heeft geen vrije kamer; probeer het later opnieuw
hub-this-room-has-all = deze kamer heeft geen plaats voor meer toeschouwers
hub-you-hold-no-seat = je hebt geen plaats in deze kamer
hub-the-game-is-over = de partij is voorbij
hub-both-players-have-moved = beide spelers hebben gezet
hub-the-game-has-not = de partij is niet begonnen
hub-your-opponent-has-not = je tegenstander is nog niet lang genoeg weg
hub-it-is-your-opponents = je tegenstander is aan zet
hub-that-move-is-illegal = die zet is ongeldig
hub-the-game-is-not = de partij is niet voorbij
hub-your-opponent-has-left = je tegenstander is vertrokken
hub-the-rooms-hub-cannot = de hub van de kamer is niet bereikbaar; probeer het zo opnieuw
hub-another-socket-has-your = een andere verbinding heeft je plaats, en er mogen er niet meer kijken
hub-rated-games-need-a = voor partijen met rating heb je een eigen spelerstoken nodig
hub-nobody-else-in-your = niemand anders in je club heeft die naam
hub-several-players-have-that = meerdere spelers hebben die naam; laat hen jou uitdagen

## Searches

hub-the-tokens-node-is = de node van het token is offline
hub-the-tokens-node-has = de node van het token is ingetrokken of verwijderd: vraag het wie je het token gaf
hub-no-node-is-serving = geen node bedient de pool
hub-the-pool-is-paused = de eigenaar van de node heeft de pool gepauzeerd: { $text }
hub-no-connected-node-offers = geen verbonden node biedt dit token de engine `{ $engine }` aan
hub-todays-pool-budget-is = de pooltijd van vandaag is op; om { $time } is er nieuwe
hub-this-tokens-daily-time = de daglimiet van dit token is bereikt; die begint opnieuw om { $time }
hub-too-many-searches-are = er wachten te veel zoekopdrachten; probeer het zo opnieuw
hub-no-node-became-free = er kwam niet op tijd een node vrij; probeer het zo opnieuw
hub-the-node-went-offline = de node ging tijdens het zoeken offline, en geen andere kan het overnemen
hub-the-engine-crashed-or = de engine liep twee keer vast op deze stelling, dus die wordt niet opnieuw geprobeerd
hub-the-engine-chose-an = de engine koos in deze stelling een ongeldige zet, en een tweede poging mislukte ook
hub-every-node-that-was = geen van de geprobeerde nodes maakte de zoekopdracht af
hub-an-administrator-of-the = een beheerder van de hub heeft deze zoekopdracht gestopt
hub-there-is-no-analysis = er is geen analyse zolang je een partij speelt
hub-this-hub-needs-a = deze hub heeft een token nodig
hub-this-hub-does-not = deze hub kent het token niet
hub-the-token-has-expired = het token is verlopen
hub-the-token-or-its = het token of de node ervan is ingetrokken
hub-todays-search-time-is = de rekentijd van vandaag is op

## Jobs and the library

hub-jobs-and-the-library = voor taken en de bibliotheek is een spelerstoken nodig
hub-too-many-wrong-tokens = te veel verkeerde tokens vanaf dit adres; wacht tien minuten
hub-the-file-cannot-be = het bestand is niet leesbaar: { $text }
hub-the-hub-is-busy-reading = de hub leest andere bestanden; probeer het zo opnieuw
hub-this-hub-runs-no = deze hub voert geen taken uit (MAX_JOBS)
hub-an-operators-tokens-may = de tokens van een operator mogen { $count } taken bewaren (MAX_JOBS): verwijder er eerst een
hub-an-operators-jobs-may = de taken van een operator mogen { $limit } MB innemen (JOB_STORAGE_MB), en met deze zou het minstens { $size } zijn: verwijder er eerst een of stuur een kleiner bestand
hub-a-file-may-have = een bestand mag { $limit } MiB groot zijn: comprimeer of splits het
hub-a-repertoire-may-have = een repertoire mag { $limit } MiB groot zijn
hub-it-unpacks-to-over = uitgepakt is het meer dan { $limit } MiB: splits het
hub-the-file-did-not = het bestand is niet volledig aangekomen
hub-a-date-is-written = een datum schrijf je als 2024, 2024-03 of 2024-03-09
hub-a-name-needs-a = een naam heeft een letter of cijfer nodig
hub-a-token-may-have = een token mag { $count } namen hebben
hub-a-standing-tree-runs = een doorlopende boom draait alleen op vrije nodes
hub-todays-pool-budget-is-spent = de pooltijd van vandaag is op, dus ze draait alleen op vrije nodes
hub-no-connected-node-offers-text = geen verbonden node biedt { $text } aan
hub-a-full-strength-engine = een engine op volle sterkte
hub-there-is-no-such-link = die link bestaat niet: hij is misschien ingetrokken
hub-there-is-no-such-thing = dat bestaat niet
hub-the-hub-failed-its = de hub had een fout; zijn logboek geeft de oorzaak
hub-too-many-attempts-try = te veel pogingen: probeer het over { $seconds } s opnieuw
hub-a-game-may-have = een partij mag hoogstens { $limit } halve zetten hebben
hub-this-is-not-a = dit is geen FEN: { $cause }
hub-a-pawn-is-on = een pion staat op de eerste of laatste rij
hub-no-legal-move-could = geen geldige zet had tot dit schaak kunnen leiden
hub-the-text-king-is = de koning ontbreekt ({ $text })

## A node's standing

hub-serving-the-pool-on = Bedient de pool, op proef: zijn eerste resultaten worden allemaal nagerekend
hub-serving-the-pool = Bedient de pool
hub-in-the-pool-but = In de pool, maar zonder werk. { $text }
hub-its-pool-switch-on = Zijn poolschakelaar op de hub staat uit, dus hij bedient alleen zijn eigen tokens
hub-node-pool-is-off = NODE_POOL staat uit op de node, dus hij bedient alleen zijn eigen tokens
hub-paused-on-the-node = Gepauzeerd op de node: { $text }
hub-its-tab-is-asleep = zijn tabblad slaapt
hub-it-is-on-battery = hij draait op de accu
hub-suspended-from-the-pool = Geschorst uit de pool tot { $time }. Het portaal toont waarom; privégebruik gaat door
hub-banned-from-the-pool = Verbannen uit de pool. Een beheerder kan dit opheffen; privégebruik gaat door
hub-unhealthy-so-out-of = Gestoord, dus buiten de pool tot { $time }. De laatste fout: { $cause }
hub-too-slow-for-the = Te traag voor de pool in zijn toetsen; hij wordt elk uur opnieuw geprobeerd
hub-its-engines-are-being = Zijn engines worden vergeleken met de vertrouwde van de hub
hub-waiting-for-replays-of = Wacht op het narekenen van zijn resultaten voor hij meer werk krijgt
hub-no-trusted-node-is = Er is geen vertrouwde node in de pool, dus geen engine kan worden gecontroleerd
hub-none-of-its-engines = Geen van zijn engines is gelijk aan een die de pool aanneemt: { $builds }
hub-answering-challenges = Beantwoordt toetsen
hub-it-will-be-challenged = Ze wordt getoetst als de node bij de pool komt
hub-it-answered-a-challenge = Ze antwoordde in een toets anders dan de vertrouwde engine met dezelfde naam, en krijgt dus alleen privéwerk
hub-this-build-does-not = Deze versie geeft niet twee keer hetzelfde antwoord en kan dus niet worden gecontroleerd
hub-no-trusted-node-runs = Geen vertrouwde node draait deze engine, dus ze krijgt alleen privéwerk
hub-the-hub-trusts-it = De hub vertrouwt hem, dus zijn resultaten worden niet nagerekend
hub-a-sample-of-its = Een steekproef van zijn poolresultaten wordt nagerekend
hub-this-ends-once-its = Dit eindigt zodra zijn eerste poolresultaten het narekenen hebben doorstaan
hub-an-administrator-banned-it = Een beheerder heeft hem uit de pool verbannen
hub-an-administrator-banned-its = Een beheerder heeft zijn operator uit de pool verbannen
hub-text-it-may-rejoin = { $text }. Hij mag vanaf { $time } weer in de pool
hub-a-replay-proved-one = Narekenen bewees dat een van zijn resultaten fout was
hub-an-administrator-decided-this = Een beheerder heeft dit besloten

## The portal's forms

hub-the-name-or-the = de naam of het wachtwoord klopt niet
hub-this-link-has-been = deze link is gebruikt of verlopen: vraag een nieuwe
hub-this-is-not-your = dit is niet je wachtwoord
hub-this-is-not-your-name = dit is niet je naam
hub-a-password-has-least = een wachtwoord heeft { $least } tot { $most } tekens
hub-enter-a-whole-number = voer een geheel getal in
hub-enter-a-number-from = voer een getal van { $least } tot { $most } in
hub-enter-a-date-as = voer een datum in als jaar-maand-dag, zoals 2030-06-30
hub-this-day-has-passed = deze dag is voorbij
hub-a-token-needs-a = een token heeft een node, de pool of beide nodig
hub-this-is-for-the = dit is voor de beheerders van de hub
hub-an-administrator-has-disabled = een beheerder heeft dit account uitgeschakeld
hub-you-are-the-only = je bent de enige beheerder: promoveer eerst iemand anders
hub-this-form-is-out = dit formulier is verouderd, of cookies staan uit: ga terug, laad de pagina opnieuw en probeer het nog eens

## The states of a job

hub-queued = in de rij
hub-running = bezig
hub-paused = gepauzeerd
hub-done = klaar
hub-failed = mislukt
hub-cancelled = geannuleerd

## The solvers

hub-the-grid-has-found = het rooster heeft { $found } vakjes en moet er { $wanted } hebben
hub-there-is-no-grid = er is geen rooster
hub-the-grid-may-have = het rooster mag { $rows } rijen en { $columns } kolommen hebben
hub-row-row-has-count = rij { $row } heeft { $count } vakjes, maar rij 1 heeft er { $width }
hub-row-row-column-column = in rij { $row }, kolom { $column } staat { $sign }, wat daar niet mag
hub-there-are-count-tiles = er zijn { $count } tegels; geef er 9 of 16, met 0 of een punt voor het gat
hub-the-tile-tile-is = tegel { $tile } komt twee keer voor
hub-the-maze-needs-one = het doolhof heeft één { $sign } nodig en heeft er { $count }
hub-x-has-first-marks = X heeft { $first } tekens en O heeft er { $second }, maar ze spelen om de beurt
hub-play-has-gone-on = er is doorgespeeld nadat het spel was gewonnen
hub-column-column-has-a = kolom { $column } heeft een schijf boven een leeg vakje
hub-say-how-many-mines = geef aan hoeveel mijnen er over zijn, in een regel als `mines 10`
hub-the-number-in-row = de { $number } in rij { $row }, kolom { $column } past niet bij zijn buren
hub-no-arrangement-of-the = geen verdeling van de overige mijnen past bij de getallen
hub-row-row-has-the = rij { $row } bevat het cijfer { $digit } twee keer
hub-column-column-has-the = kolom { $column } bevat het cijfer { $digit } twee keer
hub-box-box-has-the = blok { $box } bevat het cijfer { $digit } twee keer
hub-give-the-words-after = geef de woorden na het rooster en een lege regel
