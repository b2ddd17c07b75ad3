### Von einem Sprachmodell übersetzt. Korrekturen sind willkommen.

## A review's explanations

hub-it-gives-stalemate = Das setzt patt
hub-it-allows-mate-with = Das lässt Matt durch { $move } zu
hub-it-allows-mate-in = Das lässt Matt in { $count } zu, beginnend mit { $move }
hub-it-misses-mate-with = Das verpasst Matt durch { $move }
hub-it-misses-mate-in = Das verpasst Matt in { $count }, beginnend mit { $move }
hub-it-fails-to-take = Das versäumt, mit { $move } zurückzuschlagen
hub-it-allows-move-which = Das lässt { $move } zu, was { $text }
hub-it-misses-moves-which = Das verpasst { $moves }, was { $text }
hub-it-loses-the-pawn = Das verliert den Bauern auf { $square } durch { $move }
hub-it-hangs-text-on = Das stellt { $text } auf { $square } ein: { $move }
hub-it-loses-material-after = Das verliert Material nach { $moves }
hub-wins-material = Material gewinnt
hub-wins-a-pawn = einen Bauern gewinnt
hub-wins-a-knight = einen Springer gewinnt
hub-wins-a-bishop = einen Läufer gewinnt
hub-wins-a-rook = einen Turm gewinnt
hub-wins-a-queen = eine Dame gewinnt
hub-forks-textfirst-and-textsecond = { $textFirst } und { $textSecond } gabelt
hub-skewers-textfirst-and-textsecond = { $textFirst } und { $textSecond } aufspießt
hub-forks-text = { $text } gabelt
hub-skewers-text = { $text } aufspießt
hub-pins-textfront-to-textback = { $textFront } an { $textBack } fesselt
hub-the-pawn = den Bauern
hub-the-knight = den Springer
hub-the-bishop = den Läufer
hub-the-rook = den Turm
hub-the-queen = die Dame
hub-the-king = den König
hub-two-pawns = zwei Bauern
hub-two-knights = zwei Springer
hub-two-bishops = zwei Läufer
hub-two-rooks = zwei Türme
hub-two-queens = zwei Damen

## Reports

hub-opening = Eröffnung
hub-middlegame = Mittelspiel
hub-endgame = Endspiel
hub-white = Weiß
hub-black = Schwarz
hub-with-time = Mit Zeit
hub-in-time-trouble = In Zeitnot
hub-from-a-position = Aus einer Stellung
hub-no-game-has-a = keine Partie hat einen Spieler dieses Namens
hub-that-may-be-names = das kann { $names } sein: Gib mehr vom Namen an
hub-the-hub-is-busy = der Hub ist mit anderen Berichten beschäftigt; versuche es gleich erneut
hub-allows-mate = Lässt Matt zu
hub-misses-mate = Verpasst Matt
hub-hangs-a-piece = Stellt eine Figur ein
hub-allows-a-fork = Lässt eine Gabel zu
hub-allows-a-pin-or = Lässt Fesselung oder Spieß zu
hub-loses-material = Verliert Material
hub-misses-a-win-of = Verpasst Materialgewinn
hub-gives-stalemate = Setzt patt

## Rooms and rated games

hub-there-is-no-such = diesen Raum gibt es nicht; sein Link ist vielleicht abgelaufen
hub-this-address-has-opened = diese Adresse hat zu viele Räume geöffnet; warte zehn Minuten
hub-this-hub-has-no = dieser Hub hat keinen freien Raum; versuche es später erneut
hub-this-room-has-all = dieser Raum hat keinen Platz für weitere Zuschauer
hub-you-hold-no-seat = du hast keinen Platz in diesem Raum
hub-the-game-is-over = die Partie ist vorbei
hub-both-players-have-moved = beide Spieler haben gezogen
hub-the-game-has-not = die Partie hat nicht begonnen
hub-your-opponent-has-not = dein Gegner ist noch nicht lange genug weg
hub-it-is-your-opponents = dein Gegner ist am Zug
hub-that-move-is-illegal = dieser Zug ist nicht erlaubt
hub-the-game-is-not = die Partie ist nicht vorbei
hub-your-opponent-has-left = dein Gegner ist gegangen
hub-the-rooms-hub-cannot = der Hub des Raums ist nicht erreichbar; versuche es gleich erneut
hub-another-socket-has-your = eine andere Verbindung hat deinen Platz, und mehr dürfen nicht zuschauen
hub-rated-games-need-a = für gewertete Partien brauchst du ein eigenes Spieler-Token
hub-nobody-else-in-your = niemand sonst in deinem Verein hat diesen Namen
hub-several-players-have-that = mehrere Spieler haben diesen Namen; lass dich von ihnen herausfordern

## Searches

hub-the-tokens-node-is = der Knoten des Tokens ist offline
hub-the-tokens-node-has = der Knoten des Tokens wurde widerrufen oder gelöscht: Frag, wer dir das Token gab
hub-no-node-is-serving = kein Knoten bedient den Pool
hub-the-pool-is-paused = der Besitzer des Knotens hat den Pool pausiert: { $text }
hub-no-connected-node-offers = kein verbundener Knoten bietet diesem Token die Engine `{ $engine }` an
hub-todays-pool-budget-is = die heutige Poolzeit ist verbraucht; neue gibt es um { $time }
hub-this-tokens-daily-time = das Tageslimit dieses Tokens ist erreicht; es erneuert sich um { $time }
hub-too-many-searches-are = zu viele Suchen warten; versuche es gleich erneut
hub-no-node-became-free = kein Knoten wurde rechtzeitig frei; versuche es gleich erneut
hub-the-node-went-offline = der Knoten ging während der Suche offline, und kein anderer kann sie übernehmen
hub-the-engine-crashed-or = die Engine ist bei dieser Stellung zweimal abgestürzt oder hängen geblieben, daher gibt es keinen weiteren Versuch
hub-the-engine-chose-an = die Engine wählte in dieser Stellung einen unerlaubten Zug, und auch ein zweiter Versuch schlug fehl
hub-every-node-that-was = keiner der versuchten Knoten hat die Suche beendet
hub-an-administrator-of-the = ein Administrator des Hubs hat diese Suche beendet
hub-there-is-no-analysis = es gibt keine Analyse, solange du eine Partie spielst
hub-this-hub-needs-a = dieser Hub braucht ein Token
hub-this-hub-does-not = dieser Hub kennt das Token nicht
hub-the-token-has-expired = das Token ist abgelaufen
hub-the-token-or-its = das Token oder sein Knoten wurde widerrufen
hub-todays-search-time-is = die heutige Rechenzeit ist aufgebraucht

## Jobs and the library

hub-jobs-and-the-library = Aufträge und die Bibliothek brauchen ein Spieler-Token
hub-too-many-wrong-tokens = zu viele falsche Token von dieser Adresse; warte zehn Minuten
hub-the-file-cannot-be = die Datei ist nicht lesbar: { $text }
hub-the-hub-is-busy-reading = der Hub liest gerade andere Dateien; versuche es gleich erneut
hub-this-hub-runs-no = dieser Hub führt keine Aufträge aus (MAX_JOBS)
hub-an-operators-tokens-may = die Token eines Betreibers dürfen { $count } Aufträge behalten (MAX_JOBS): Lösche zuerst einen
hub-an-operators-jobs-may = die Aufträge eines Betreibers dürfen { $limit } MB belegen (JOB_STORAGE_MB), und mit diesem wären es mindestens { $size }: Lösche zuerst einen oder sende eine kleinere Datei
hub-a-file-may-have = eine Datei darf { $limit } MiB groß sein: Komprimiere oder teile sie
hub-a-repertoire-may-have = ein Repertoire darf { $limit } MiB groß sein
hub-it-unpacks-to-over = entpackt ist sie größer als { $limit } MiB: Teile sie
hub-the-file-did-not = die Datei kam nicht vollständig an
hub-a-date-is-written = ein Datum schreibt man 2024, 2024-03 oder 2024-03-09
hub-a-name-needs-a = ein Name braucht einen Buchstaben oder eine Ziffer
hub-a-token-may-have = ein Token darf { $count } Namen haben
hub-a-standing-tree-runs = ein ständiger Baum läuft nur auf freien Knoten
hub-todays-pool-budget-is-spent = die heutige Poolzeit ist verbraucht, daher läuft er nur auf freien Knoten
hub-no-connected-node-offers-text = kein verbundener Knoten bietet { $text } an
hub-a-full-strength-engine = eine Engine voller Stärke
hub-there-is-no-such-link = diesen Link gibt es nicht: Er wurde vielleicht zurückgezogen
hub-there-is-no-such-thing = das gibt es nicht
hub-the-hub-failed-its = der Hub hatte einen Fehler; sein Protokoll nennt die Ursache
hub-too-many-attempts-try = zu viele Versuche: Versuche es in { $seconds } s erneut
hub-a-game-may-have = eine Partie darf höchstens { $limit } Halbzüge haben
hub-this-is-not-a = das ist kein FEN: { $cause }
hub-a-pawn-is-on = ein Bauer steht auf der ersten oder letzten Reihe
hub-no-legal-move-could = kein erlaubter Zug hätte zu diesem Schach führen können
hub-the-text-king-is = der König fehlt ({ $text })

## A node's standing

hub-serving-the-pool-on = Bedient den Pool auf Probe: Seine ersten Ergebnisse werden alle nachgerechnet
hub-serving-the-pool = Bedient den Pool
hub-in-the-pool-but = Im Pool, aber untätig. { $text }
hub-its-pool-switch-on = Sein Poolschalter auf dem Hub ist aus, daher bedient er nur seine eigenen Token
hub-node-pool-is-off = NODE_POOL ist auf dem Knoten aus, daher bedient er nur seine eigenen Token
hub-paused-on-the-node = Auf dem Knoten pausiert: { $text }
hub-its-tab-is-asleep = sein Tab schläft
hub-it-is-on-battery = er läuft auf Akku
hub-suspended-from-the-pool = Bis { $time } vom Pool suspendiert. Das Portal zeigt den Grund; die private Nutzung geht weiter
hub-banned-from-the-pool = Aus dem Pool verbannt. Ein Administrator kann das aufheben; die private Nutzung geht weiter
hub-unhealthy-so-out-of = Gestört, daher bis { $time } nicht im Pool. Der letzte Fehler: { $cause }
hub-too-slow-for-the = In seinen Prüfungen zu langsam für den Pool; er wird stündlich neu geprüft
hub-its-engines-are-being = Seine Engines werden mit den vertrauenswürdigen des Hubs verglichen
hub-waiting-for-replays-of = Wartet auf das Nachrechnen seiner Ergebnisse, bevor er mehr Arbeit erhält
hub-no-trusted-node-is = Kein vertrauenswürdiger Knoten ist im Pool, daher lässt sich keine Engine prüfen
hub-none-of-its-engines = Keine seiner Engines gleicht einer, die der Pool annimmt: { $builds }
hub-answering-challenges = Beantwortet Prüfungen
hub-it-will-be-challenged = Sie wird geprüft, wenn der Knoten dem Pool beitritt
hub-it-answered-a-challenge = Sie antwortete in einer Prüfung anders als die gleichnamige vertrauenswürdige Engine und erhält daher nur private Arbeit
hub-this-build-does-not = Diese Version gibt nicht zweimal dieselbe Antwort und lässt sich daher nicht prüfen
hub-no-trusted-node-runs = Kein vertrauenswürdiger Knoten hat diese Engine, daher erhält sie nur private Arbeit
hub-the-hub-trusts-it = Der Hub vertraut ihm, daher werden seine Ergebnisse nicht nachgerechnet
hub-a-sample-of-its = Eine Stichprobe seiner Poolergebnisse wird nachgerechnet
hub-this-ends-once-its = Das endet, sobald seine ersten Poolergebnisse das Nachrechnen bestanden haben
hub-an-administrator-banned-it = Ein Administrator hat ihn aus dem Pool verbannt
hub-an-administrator-banned-its = Ein Administrator hat seinen Betreiber aus dem Pool verbannt
hub-text-it-may-rejoin = { $text }. Er darf ab { $time } wieder in den Pool
hub-a-replay-proved-one = Das Nachrechnen hat eines seiner Ergebnisse widerlegt
hub-an-administrator-decided-this = Ein Administrator hat das entschieden

## The portal's forms

hub-the-name-or-the = Name oder Passwort ist falsch
hub-this-link-has-been = dieser Link wurde benutzt oder ist abgelaufen: Bitte um einen neuen
hub-this-is-not-your = das ist nicht dein Passwort
hub-this-is-not-your-name = das ist nicht dein Name
hub-a-password-has-least = ein Passwort hat { $least } bis { $most } Zeichen
hub-enter-a-whole-number = gib eine ganze Zahl ein
hub-enter-a-number-from = gib eine Zahl von { $least } bis { $most } ein
hub-enter-a-date-as = gib ein Datum als Jahr-Monat-Tag ein, etwa 2030-06-30
hub-this-day-has-passed = dieser Tag ist vorbei
hub-a-token-needs-a = ein Token braucht einen Knoten, den Pool oder beides
hub-this-is-for-the = das ist den Administratoren des Hubs vorbehalten
hub-an-administrator-has-disabled = ein Administrator hat dieses Konto deaktiviert
hub-you-are-the-only = du bist der einzige Administrator: Befördere zuerst jemand anderen
hub-this-form-is-out = dieses Formular ist veraltet, oder Cookies sind aus: Geh zurück, lade die Seite neu und versuche es erneut

## The states of a job

hub-queued = wartet
hub-running = läuft
hub-paused = pausiert
hub-done = fertig
hub-failed = fehlgeschlagen
hub-cancelled = abgebrochen

## The solvers

hub-the-grid-has-found = das Gitter hat { $found } Felder und sollte { $wanted } haben
hub-there-is-no-grid = es gibt kein Gitter
hub-the-grid-may-have = das Gitter darf { $rows } Zeilen und { $columns } Spalten haben
hub-row-row-has-count = Zeile { $row } hat { $count } Felder, Zeile 1 aber { $width }
hub-row-row-column-column = in Zeile { $row }, Spalte { $column } steht { $sign }, was dort nicht erlaubt ist
hub-there-are-count-tiles = es sind { $count } Steine; gib 9 oder 16 an, mit 0 oder einem Punkt für die Lücke
hub-the-tile-tile-is = der Stein { $tile } kommt zweimal vor
hub-the-maze-needs-one = das Labyrinth braucht ein { $sign } und hat { $count }
hub-x-has-first-marks = X hat { $first } Zeichen und O hat { $second }, aber sie ziehen abwechselnd
hub-play-has-gone-on = nach dem Sieg wurde weitergespielt
hub-column-column-has-a = Spalte { $column } hat einen Stein über einem leeren Feld
hub-say-how-many-mines = gib an, wie viele Minen übrig sind, in einer Zeile wie `mines 10`
hub-the-number-in-row = die { $number } in Zeile { $row }, Spalte { $column } passt nicht zu ihren Nachbarn
hub-no-arrangement-of-the = keine Anordnung der übrigen Minen passt zu den Zahlen
hub-row-row-has-the = Zeile { $row } enthält die Ziffer { $digit } zweimal
hub-column-column-has-the = Spalte { $column } enthält die Ziffer { $digit } zweimal
hub-box-box-has-the = Block { $box } enthält die Ziffer { $digit } zweimal
hub-give-the-words-after = gib die Wörter nach dem Gitter und einer Leerzeile an
