### Von einem Sprachmodell übersetzt. Korrekturen sind willkommen.

## ui/chart

searches = Suchen
cpu-time = Rechenzeit
positions-searched = Berechnete Stellungen
no-searches-in-the = Keine Suchen in den letzten 30 Tagen.
searches-a-day = Suchen pro Tag
cpu-time-a-day = Rechenzeit pro Tag
peak-amount = Spitze { $amount }
today = Heute
left-left-of-whole = Heute noch { $left } von { $whole }
given-daily = Täglich gewährt
earned-by-nodes = Von Knoten verdient
used-today = Heute verbraucht
resets = Erneuert sich

## ui/format

months = Jan. Feb. März Apr. Mai Juni Juli Aug. Sept. Okt. Nov. Dez.
day-of-month = { $day }. { $month }
under-a-minute = weniger als einer Minute
just-now = gerade eben
time-ahead = in { $time }
time-ago = vor { $time }

## ui/layout

skip-to-the-content = Zum Inhalt springen
sign-out = Abmelden
sign-in = Anmelden
language = Sprache
nodes = Knoten
tokens = Token
jobs = Aufträge
account = Konto
admin = Admin
portal = Portal
this-page-has-stopped = Diese Seite wird nicht mehr aktualisiert. Lade sie neu.
saved = Gespeichert.
revoked-anything-that-was = Widerrufen. Alles, was es nutzte, wurde getrennt.
deleted = Gelöscht.
ended = Beendet.
blocked-that-address-now = Gesperrt. Diese Adresse braucht nun ein Token zum Analysieren.
signed-out = Abgemeldet.
your-password-is-set = Dein Passwort ist gesetzt. Andere Browser sind abgemeldet.
your-account-and-everything = Dein Konto und alles darin sind gelöscht.
you-cancelled-at-lichess = Du hast bei Lichess abgebrochen und bist daher nicht angemeldet.
board = Brett
privacy = Datenschutz
terms = Bedingungen
model-made = Die Übersetzungen stammen von einem Sprachmodell. Korrekturen sind willkommen.

## ui/table

actions = Aktionen
search = Suchen
show-everything = Alles zeigen
nothing-matches = Keine Treffer
check-the-spelling-or = Prüfe die Schreibweise oder versuche einen Teil des Namens.
range = { $first } bis { $last } von { $total }
previous = Zurück
next = Weiter

## ui/widgets

this-names-the-hub = Dies nennt den Hub mit einer Adresse, die nur auf seinem eigenen Rechner funktioniert. Starte den Hub für andere Geräte mit HOST und PUBLIC_ORIGIN und erstelle es dann neu.
copied = Kopiert
selected = Markiert
copy = Kopieren

## pages/account

your-pool-time-where = Deine Poolzeit, deine Anmeldungen und deine Daten.
your-nodes-are-banned = Deine Knoten sind aus dem Pool verbannt. Die private Nutzung geht weiter.
get-a-pool-token = Pool-Token holen
pool-token = Pool-Token
pool-time = Poolzeit
this-browser = Dieser Browser
lichess-account = Lichess-Konto
browser = Browser
since = Seit
sign-ins = Anmeldungen
delete = Löschen
key = Schlüssel
created = Erstellt
with-a-key-a = Mit einem Schlüssel kann ein Skript alles, was diese Seiten können.
create-key = Schlüssel erstellen
what-the-key-is = Wofür der Schlüssel ist
api-keys = API-Schlüssel
current-password = Aktuelles Passwort
with-a-password-you = Mit einem Passwort kannst du dich auch ohne Lichess anmelden.
password = Passwort
set-password = Passwort setzen
your-nodes-and-tokens = Deine Knoten und Token enden sofort, und alle deine Daten werden gelöscht. Das lässt sich nicht rückgängig machen.
type-your-name-to = Gib zur Bestätigung deinen Namen ein
export-as-json = Als JSON exportieren
delete-your-account = Dein Konto löschen
delete-account = Konto löschen
your-data = Deine Daten

## pages/activity

token = Token
running = Läuft
waiting = Wartet
end = Beenden
for = Für
state = Zustand
engine = Engine
age = Alter
nothing-is-being-searched = Es wird nichts berechnet
searches-appear-here-with = Suchen erscheinen hier mit ihrem Absender, aber nie mit der Stellung.
search-by-name-id = Nach Name, ID oder Engine suchen
running-running-and-waiting = { $running } laufend und { $waiting } wartend, als du diese Seite geöffnet hast.
refresh = Aktualisieren
silent-hubs =
    Es fehlt die Antwort von { $count ->
        [one] { $count } Hub
       *[other] { $count } Hubs
    }.
blocked = Gesperrt
who = Wer
all-cpu-time = Gesamte Rechenzeit
days-7 = 7 Tage
days-30 = 30 Tage
no-usage = Keine Nutzung
nobody-has-searched-in = In dieser Zeit hat niemand gesucht.
the-50-heaviest-users = Die 50 stärksten Nutzer. Tage gelten in UTC, und die Nutzung eines Gastes bleibt nur für den Tag gespeichert.
usage = Nutzung
period = Zeitraum
block-one-under-searches = Sperre einen unter Suchen oder Nutzung. Seine Adresse braucht dann ein Token zum Analysieren.
guests = Gäste
no-guest-is-blocked = Kein Gast ist gesperrt
unblock = Entsperren
guest = Gast
search-by-hashed-address = Nach Adress-Hash suchen
the-shared-token = Das gemeinsame Token
block = Sperren

## pages/admin

overview = Übersicht
operators = Betreiber
invitations = Einladungen
log = Protokoll
administration = Verwaltung
part-of-whole = { $part } von { $whole }
nodes-connected = Verbundene Knoten
nodes-in-the-pool = Knoten im Pool
slots-busy = Belegte Plätze
searches-waiting = Wartende Suchen
wait-for-a-slot = Warten auf einen Platz
first-line = Erste Variante
cache-hits = Cache-Treffer
failovers = Knotenwechsel
passed = Bestanden
convicted = Überführt
undecided = Unentschieden
none-because-no-trusted = Keine, weil kein vertrauenswürdiger Knoten verbunden ist. Bis dahin erhalten Freiwillige keine Poolarbeit.
audits = Prüfungen
builds-that-the-pool = Versionen, die der Pool annimmt
counts-begin-at-the = Gezählt wird seit dem letzten Start des Hubs. Zeiten sind Mediane der letzten Suchen.
anyone = Beliebig
administrator = Administrator
withdraw = Zurückziehen
until = Bis
no-open-invitations = Keine offenen Einladungen
an-invitation-is-a = Eine Einladung ist ein Link, der ein Konto erstellt, mit oder ohne Lichess.
who-it-is-for = Für wen sie ist
only-administrators-see-this = Das sehen nur Administratoren.
make-them-an-administrator = Zum Administrator machen
invite-someone = Jemanden einladen
create-invitation = Einladung erstellen
anyone-with-a-lichess = Jeder mit einem Lichess-Konto darf beitreten
each-operator-gets-pool = Jeder Betreiber erhält täglich Poolzeit.
save = Speichern
people-can-join-only = Beitreten geht nur mit Einladung, weil LICHESS_URL aus ist.
sign-up = Registrierung
did = Aktion
to = Betrifft
search-by-name-action = Nach Name, Aktion oder ID suchen

## pages/donate

donate-from-this-tab = Aus diesem Tab spenden
while-this-page-is = Solange diese Seite offen ist, rechnet sie für den Pool und verdient dir Poolzeit. Ihre Ergebnisse werden geprüft wie die jedes Knotens.
what-all-your-tabs = Was alle deine Tabs beigetragen haben

## pages/group

this-group = Diese Gruppe
all-tokens = alle { $count }
the-tokens-found = Die gefundenen Token
found-tokens = die { $count } gefundenen
count-tokens =
    { $count ->
        [one] { $count } Token
       *[other] { $count } Token
    }
each-that-is-not = Jedes nicht widerrufene erhält ein neues Geheimnis zum Drucken oder Exportieren. Die alten enden sofort.
they-stop-at-once = Sie enden sofort und endgültig. Ihre Nutzung bleibt gespeichert.
they-stop-at-once-and = Sie enden sofort, und ihre Nutzung, Aufträge und Partien werden gelöscht.
reissue-which = Erneuere { $which }
revoke-which = Widerrufe { $which }
delete-which = Lösche { $which }
their-settings-differ-these = Ihre Einstellungen unterscheiden sich. Dies sind die von „{ $label }“, und Speichern überträgt sie auf alle.
shared-settings = Gemeinsame Einstellungen
save-for-which = Für { $which } speichern

## pages/install

the-token-that-this = Das ersetzte Token endet: { $when }.
paste-one-line = 1. Eine Zeile einfügen
build-the-program = 1. Das Programm bauen
with-the-program-installed = Mit installiertem Programm
go-to-the-node = Zum Knoten
these-commands-hold-its = Diese Befehle enthalten sein Token, das nur dieses eine Mal gezeigt wird.
see-it-connect = 2. Die Verbindung sehen
create-a-token-for = Token dafür erstellen
connected-link-and-start = Verbunden. { $link } und losanalysieren.
waiting-for-the-node = Warten, bis sich der Knoten verbindet…
it-downloads-the-node = Sie lädt den Knoten herunter, prüft ihn, speichert seine Einstellungen, holt das Stockfish des Pools und fragt, ob er mit dem Rechner starten soll.
for-a-shell = Für eine Shell
for-platforms = Für { $platforms }.
on-windows = Unter Windows
for-powershell = Für PowerShell
this-hub-has-no = Dieser Hub hat keine Programme zum Verteilen. Führe dies mit installiertem Rust in einer Kopie von Outposts Quelltext aus und starte es dann auf eine der folgenden Arten.
install = Installieren
it-saves-the-settings = Es speichert die Einstellungen und läuft, bis du das Fenster schließt.
in-a-terminal = In einem Terminal
as-a-systemd-service = Als systemd-Dienst
for-linux-it-starts = Für Linux. Er startet mit dem Rechner.
in-powershell = In PowerShell
with-docker = Mit Docker
it-brings-stockfish-with = Es bringt Stockfish mit.
just-the-address-and = Nur Adresse und Token

## pages/issued

qr-code-title = QR-Code: { $title }
this-hubs-board = Das Brett dieses Hubs
scan-it-or-open = Scanne ihn oder öffne den Link in einem Browser.
daisychess-apps = DaisyChess-Apps
scan-it-on-a = Scanne ihn mit einem Handy, das die App hat. Die Apps brauchen einen Hub mit https.
for-the-command-line = Für die Kommandozeile, ein Schachprogramm oder Lichess gibst du es an „outpost login“.
this-token-is-shown = Dieses Token wird nur dieses eine Mal gezeigt. Geht es verloren, erneuere es.
use-it-in-this = In diesem Browser nutzen
done = Fertig
the-token = Das Token
tokens-shown-once =
    { $count ->
        [one] { $count } Token
       *[other] { $count } Token
    }, nur dieses eine Mal gezeigt. Drucke oder exportiere, bevor du gehst.
export-csv = CSV exportieren
print = Drucken
your-api-key = Dein API-Schlüssel
it-can-do-all = Er kann alles, was du kannst, und wird nur dieses eine Mal gezeigt.
the-key = Der Schlüssel
api-key = API-Schlüssel
try-it = Ausprobieren
example = Beispiel
it-works-once-until = Er funktioniert einmal, bis zum { $date }, und wird nur dieses eine Mal gezeigt.
back = Zurück
send-this-link = Verschicke diesen Link
link = Link
qr-code-of-the = QR-Code des Links
until-date = Bis { $date }
setup-link = Einrichtungslink

## pages/jobs

what-your-tokens-have = Was deine Token dem Hub übergeben haben. Nur ihre Inhaber können die Ergebnisse lesen.
no-jobs-yet = Noch keine Aufträge
a-tokens-holder-starts = Der Inhaber eines Tokens startet einen in der Bibliothek des Bretts.
jobs-appear-here-with = Aufträge erscheinen hier mit Größe und Kosten, aber nie mit ihren Partien.
no-job-is-unfinished = Kein Auftrag ist offen
it-cannot-be-resumed = Er lässt sich nicht fortsetzen. Was fertig ist, bleibt.
end-job = Auftrag beenden
job = Auftrag
positions = Stellungen
added = Hinzugefügt
search-by-name-state = Nach Name, Zustand oder ID suchen
no-operator = Kein Betreiber

## pages/legal

what-the-hub-keeps = Was der Hub speichert
your-name-and-your = Deinen Namen und deine Lichess-ID oder einen Hash deines Passworts. Lichess wird bei jeder Anmeldung einmal nach deinem Namen gefragt, und sein Token wird danach widerrufen.
for-each-browser-that = Für jeden angemeldeten Browser: den Zeitpunkt und die Art des Browsers, 30 Tage lang.
the-names-and-settings = Die Namen und Einstellungen deiner Knoten, Token und API-Schlüssel mit Hashes ihrer Geheimnisse, und wann jeder Knoten zuletzt verbunden war.
searches-and-cpu-time = Suchen und Rechenzeit pro Tag sowie ein Protokoll der Änderungen, 400 Tage lang.
if-one-of-your = Wenn einem deiner Knoten ein falsches Ergebnis nachgewiesen wird: die Stellung und beide Antworten.
whose-node-did-how = Wessen Knoten wie viel deiner Poolarbeit erledigt hat, zwei Tage lang, damit sie dir erstattet werden kann, wenn sie sich als falsch erweist.
for-guests-that-days = Für Gäste: die Nutzung des Tages unter einem gesalzenen Hash ihrer Netzwerkadresse. Dieser Hash bleibt länger gespeichert, wenn ein Administrator ihn sperrt oder eine seiner Suchen beendet.
the-answer-to-each = Die Antwort auf jedes Formular, zehn Minuten lang, verschlüsselt mit einem Schlüssel, den nur dein Browser hat.
what-happens-to-positions = Was mit Stellungen geschieht
the-node-that-searches = Der Knoten, der eine Stellung berechnet, sieht sie, aber nicht, wer gefragt hat. Im Pool kann dieser Knoten einem Fremden gehören.
results-are-stored-until = Ergebnisse bleiben gespeichert, bis Platz gebraucht wird. Eines aus dem Pool, das ein vertrauenswürdiger Knoten berechnet oder wiederholt hat, erhalten alle, ohne Vermerk, wer gefragt hat. Eines von einem privaten Knoten bleibt den Token vorbehalten, die diesen Knoten nutzen dürfen, jedes andere dem Token, das gefragt hat. Mit diesem Knoten, diesem Token oder ihrem Konto wird es gelöscht.
a-pool-result-that = Ein Poolergebnis, das auf seine Prüfung wartet, bleibt mit seiner Stellung höchstens eine Woche gespeichert.
reviews-that-an-app = Auswertungen, die eine App hochlädt, werden gespeichert. Stellungen und Netzwerkadressen werden nie protokolliert.
a-jobs-games-results = Die Partien, Ergebnisse und Links eines Auftrags bleiben gespeichert, bis er, sein Token oder ihr Konto gelöscht wird, ebenso die Namen, unter denen der Inhaber eines Tokens spielt. Nur dieses Token kann sie lesen und exportieren, sofern es sie nicht teilt. Sein Betreiber sieht Name, Größe und Kosten eines Auftrags.
a-game-with-a = Eine Partie unter Freunden bleibt gespeichert, bis ihr Raum schließt, und jeder mit ihrem Link kann zuschauen.
a-rated-game-goes = Eine gewertete Partie kommt in die Bibliotheken beider Spieler, und die anderen Token ihrer Betreiber können zuschauen. Bezeichnungen und Wertungen der Spieler erscheinen in Gesuchen und auf ihren Ranglisten.
a-photo-of-a = Das Foto einer Stellung geht mit deinem eigenen Schlüssel von deinem Browser an Anthropic, und nur auf deinen Wunsch. Der Hub sieht keines von beiden.
cookies = Cookies
one-signs-you-in = Eines meldet dich an und schützt Formulare. Ein weiteres gilt zehn Minuten, während du bei Lichess bist. Ein drittes merkt sich die Sprache, wenn du eine wählst. Es gibt kein Tracking.
what-you-can-do = Was du tun kannst
your-account-page-exports = Deine Kontoseite exportiert deine Daten und löscht sie sofort und endgültig. Frühere Sicherungen bleiben beim Betreiber dieses Hubs.
this-hubs-administrators-can = Die Administratoren dieses Hubs sehen deinen Namen, deine Knoten, deine Nutzung und welche deiner Token suchen oder Aufträge haben. Das Portal zeigt ihnen keine Stellung, die du berechnen lässt, außer als Beweis gegen einen Knoten.
using-engines = Engines nutzen
do-not-use-them = Nutze sie nicht, um in einer laufenden Partie zu betrügen.
you-answer-for-the = Du stehst für die Token ein, die du ausgibst. Zusammen verbrauchen sie deine Poolzeit.
lending-engines = Engines verleihen
run-nodes-only-on = Betreibe Knoten nur auf Rechnern, die du dafür nutzen darfst.
pool-results-are-replayed = Poolergebnisse werden nachgerechnet. Ein überführter Knoten verlässt den Pool für 24 Stunden, und beim dritten Mal werden alle deine Knoten daraus verbannt. Die private Nutzung geht weiter.
this-hub = Dieser Hub
it-comes-with-no = Er kommt ohne Gewähr und kann jederzeit eingestellt werden. Seine Administratoren können jedes Konto deaktivieren.
outpost-is-free-software = Outpost ist freie Software unter der GNU General Public License, Version 3 oder später.

## pages/node

built-in = Eingebaut
the-hubs-own-node = Dem eigenen Knoten des Hubs wird immer vertraut. LOCAL_NODE=off entfernt ihn.
all-nodes = Alle Knoten
operator = Betreiber
what-it-has-done = Was er geleistet hat
games-and-positions =
    { $games ->
        [one] { $games } Partie
       *[other] { $games } Partien
    } und { $positions ->
        [one] { $positions } Stellung
       *[other] { $positions } Stellungen
    }
percent-of-those-positions = { $percent } % dieser Stellungen
given-to-the-pool = Dem Pool gegeben
helped-others-with = Anderen geholfen bei
checked-or-trusted = Geprüft oder vertraut
used-privately = Privat genutzt
on-probation = Auf Probe
good = Gut
suspended = Suspendiert
banned = Verbannt
load-on-cores =
    { $busy } von { $slots ->
        [one] { $slots } Platz
       *[other] { $slots } Plätzen
    } belegt, auf { $cores ->
        [one] { $cores } Kern
       *[other] { $cores } Kernen
    }
pool = Pool
standing = Ansehen
load = Last
version = Version
last-contact = Letzter Kontakt
old-token-ends = Altes Token endet
old-tokens-end = Alte Token enden
id = ID
status = Status
its-operator-is-disabled = Sein Betreiber ist deaktiviert. Er verbindet sich von selbst, sobald dieser aktiviert ist.
it-has-not-connected = Er hat sich noch nicht verbunden. Ist sein Befehl verloren, wechsle sein Token, um einen neuen zu erhalten.
it-is-not-connected = Er ist nicht verbunden. Auf seinem Rechner nennt „outpost-node check“ den Grund.
the-hub-runs-a = Der Hub hat eine neuere Version. Aktualisiere diesen Knoten, damit der Pool seine Engine weiter annimmt.
accepted = Angenommen
private-only = Nur privat
speed = Tempo
the-pool-takes-builds = Der Pool nimmt { $builds } an.
engines = Engines
node = Knoten
position = Stellung
moves = Züge
lines = Varianten
it-reported = Er meldete
replay-found = Die Wiederholung ergab
undone = Aufgehoben
undo = Aufheben
evidence-count = Beweise ({ $count })
a-trusted-node-repeated = Ein vertrauenswürdiger Knoten hat jede dieser Suchen zweimal wiederholt und eine andere Antwort erhalten.
the-end-of-the = Das Ende der Suche
pool-share = Poolanteil (%)
how-many-of-its = Wie viele seiner Plätze der Pool belegen darf.
name = Name
settings = Einstellungen
you-get-a-new = Du erhältst ein neues Token und neue Befehle. Das jetzige Token gilt noch 24 Stunden, frühere behalten ihre eigene Frist.
the-node-is-cut = Der Knoten wird sofort und endgültig getrennt, ebenso Token, die nichts anderes nutzen können. Sein Verlauf bleibt.
the-node-is-cut-off = Der Knoten wird getrennt und sein Verlauf gelöscht.
rotate-its-token = Sein Token wechseln
rotate-token = Token wechseln
revoke-it = Widerrufen
revoke-node = Knoten widerrufen
delete-it = Löschen
delete-node = Knoten löschen
access = Zugang
its-results-are-no = Seine Ergebnisse werden nicht mehr nachgerechnet, und er kann andere überführen. Vertraue nur Rechnern, die du kontrollierst.
stop-trusting = Nicht mehr vertrauen
trust-it = Ihm vertrauen
trust-node = Knoten vertrauen
it-leaves-the-pool = Er verlässt den Pool für 24 Stunden. Die private Nutzung geht weiter.
it-leaves-the-pool-until = Er verlässt den Pool, bis du ihn wieder zulässt. Die private Nutzung geht weiter.
its-operator-is-banned = Sein Betreiber ist verbannt, was ihn aus dem Pool hält. Hebe den Bann auf, um ihn wieder zuzulassen.
reinstate = Wieder zulassen
suspend-it = Suspendieren
suspend-node = Knoten suspendieren
ban-it = Verbannen
ban-node = Knoten verbannen
trust-and-sanctions = Vertrauen und Sanktionen

## pages/nodes

add-node = Knoten hinzufügen
the-computers-that-run = Die Rechner, auf denen Engines für dich und deine Token laufen.
any-computer-that-stays = Jeder Rechner, der eingeschaltet bleibt, kann einer sein. Es braucht einen Namen und einen eingefügten Befehl.
add-your-first-node = Füge deinen ersten Knoten hinzu
search-by-name-or = Nach Name oder ID suchen
no-nodes-yet = Noch keine Knoten
every-operators-nodes-appear = Die Knoten aller Betreiber erscheinen hier, sobald sie hinzugefügt werden.
search-nodes-and-operators = Knoten und Betreiber suchen
such-as-study-desktop = Etwa „Rechner im Arbeitszimmer“.
add-a-node = Einen Knoten hinzufügen
name-it-now-the = Gib ihm jetzt einen Namen. Die nächste Seite hat den Befehl, den du dort einfügst.
others-searches-run-when = Suchen anderer laufen, wenn deine es nicht tun, und verdienen dir Poolzeit. Der Knoten braucht außerdem NODE_POOL=on.
give-spare-time-to = Freie Zeit dem Pool geben
connected = Verbunden
offline = Offline
revoked = Widerrufen
slots-in-use = { $busy } von { $slots } belegt
seen-when = Gesehen: { $when }
never-connected = Nie verbunden
private = Privat
in-the-pool = Im Pool
no-pool-work = Keine Poolarbeit
away = Abwesend
trusted = Vertraut
update-due = Update fällig
and-count-more = und { $count } weitere

## pages/operators

joined = Beigetreten
count-nodes =
    { $count ->
        [one] { $count } Knoten
       *[other] { $count } Knoten
    }
set = Gesetzt
none = Keines
minutes-a-day = Minuten pro Tag
empty-the-hubs-default = Leer: der Standard des Hubs.
set-budget = Budget setzen
show-in-the-log = Im Protokoll zeigen
disabled = Deaktiviert
active = Aktiv
count-strikes =
    { $count ->
        [one] { $count } Verwarnung
       *[other] { $count } Verwarnungen
    }
whoever-opens-the-link = Wer den Link binnen eines Tages öffnet, kann das Passwort setzen und sich als diese Person anmelden.
reset-their-password = Passwort zurücksetzen
create-reset-link = Link zum Zurücksetzen erstellen
demote-them = Herabstufen
demote-operator = Betreiber herabstufen
they-stop-being-an = Die Person ist dann kein Administrator mehr.
promote-them = Befördern
promote-operator = Betreiber befördern
they-become-an-administrator = Die Person wird Administrator, wie du.
unban-them = Bann aufheben
unban-operator = Betreiber wieder zulassen
their-nodes-may-rejoin = Die Knoten dürfen wieder in den Pool, und ihre Überführungen werden aufgehoben.
ban-them = Verbannen
ban-operator = Betreiber verbannen
all-their-nodes-new = Alle Knoten, auch neue, verlassen den Pool. Die private Nutzung geht weiter.
enable-them = Aktivieren
enable-operator = Betreiber aktivieren
they-can-sign-in = Die Person kann sich wieder anmelden, und ihre Knoten und Token funktionieren.
disable-them = Deaktivieren
disable-operator = Betreiber deaktivieren
they-are-locked-out = Die Person wird ausgesperrt, ihre Token enden sofort, und ihre Knoten warten, bis du sie aktivierst.

## pages/public

go-to-your-nodes = Zu deinen Knoten
get-started = Loslegen
strong-chess-engines-lent = Starke Schach-Engines, übers Netz verliehen
run-engines-on-one = Lass Engines auf einem Rechner laufen und nutze sie von jedem anderen. Behalte sie für dich, teile sie mit deinen Schülern oder gib ihre freie Zeit dem Pool.
open-the-board = Das Brett öffnen
searches-at-once = Suchen zugleich
daily-pool-time = Tägliche Poolzeit
the-pool-runs-builds = Im Pool läuft { $builds }.
any-lichess-account-will = Jedes Lichess-Konto genügt. Der Hub erfährt nur dessen Namen.
this-hub-is-by = Dieser Hub ist nur auf Einladung zugänglich. Bitte seinen Betreiber um einen Link.
sign-in-label = 1. Anmelden
add-a-node-label = 2. Einen Knoten hinzufügen
paste-one-command-on = Füge auf einem beliebigen Rechner einen Befehl ein. Er verbindet sich nach außen, sodass kein Port geöffnet werden muss.
hand-out-tokens = 3. Token ausgeben
a-link-or-a = Ein Link oder QR-Code richtet einen Browser oder ein Handy ein. Du kannst ihn jederzeit widerrufen.
the-pool = Der Pool
not-allowed = Nicht erlaubt
already-gone = Schon entfernt
not-found = Nicht gefunden
that-did-not-work = Das hat nicht geklappt
go-to-sign-in = Zur Anmeldung

## pages/sign_in

new-here-signing-in = Neu hier? Die Anmeldung mit Lichess erstellt dein Konto.
new-here-ask-whoever = Neu hier? Bitte den Betreiber dieses Hubs um eine Einladung.
forgotten-your-password-an = Passwort vergessen? Ein Administrator kann dir einen Link schicken.
choose-a-password = Wähle ein Passwort
this-link-works-once = Dieser Link funktioniert einmal.
run-this-hub = Diesen Hub verwalten
create-an-administrators-account = Erstelle ein Administratorkonto. Dieser Link funktioniert einmal.
you-are-invited = Du bist eingeladen
create-an-account-to = Erstelle ein Konto, um Knoten zu betreiben und Token auszugeben.
create-account = Konto erstellen
new-password = Neues Passwort
at-least-10-characters = Mindestens 10 Zeichen.
also-delete-keys =
    Auch { $count ->
        [one] { $count } API-Schlüssel
       *[other] { $count } API-Schlüssel
    } des Kontos löschen
a-key-works-without = Ein Schlüssel funktioniert ohne das Passwort. Lösche sie, wenn jemand anderes Zugang gehabt haben könnte.
continue-with-lichess = Weiter mit Lichess
or = oder

## pages/token

group = Gruppe
last-day = Letzter Tag
its-nodes-are-revoked = Seine Knoten sind widerrufen oder gelöscht. Es funktioniert wieder, sobald du ihm einen Knoten oder den Pool gibst.
expired = Abgelaufen
no-node = Kein Knoten
your-nodes-that-it = Deine Knoten, die es nutzen darf
nodes-not-listed =
    Du hast { $count ->
        [one] { $count } weiteren Knoten
       *[other] { $count } weitere Knoten
    }. Trenne IDs mit Leerzeichen.
more-nodes-by-id = Weitere Knoten, nach ID
use-the-pool-when = Den Pool nutzen, wenn keiner seiner Knoten kann
this-spends-your-pool = Das verbraucht deine Poolzeit, und die Knoten von Freiwilligen sehen die Stellungen.
in-utc-empty-no = In UTC. Leer: kein Ende.
threads-a-search = Threads je Suche
empty-the-nodes-limit = Leer: die Grenze des Knotens.
cpu-minutes-a-day = Rechenminuten pro Tag
empty-no-limit = Leer: keine Grenze.
only-for-this-site = Nur für diese Website
such-as-https-chess = Etwa https://chess.example.org, für ein Token in den Seiten dieser Website. Leer: jede.
label = Bezeichnung
you-get-a-new-link = Du erhältst einen neuen Link und QR-Code, und die alten enden sofort. Einstellungen und Nutzung bleiben.
it-stops-at-once = Es endet sofort und endgültig, auch mitten in einer Suche. Seine Nutzung bleibt gespeichert.
it-stops-at-once-and = Es endet sofort, und seine Nutzung, Aufträge und Partien werden gelöscht.
lost-reissue-it = Verloren? Erneuern
reissue-token = Token erneuern
revoke-token = Token widerrufen
delete-token = Token löschen

## pages/tokens

create-for-a-class = Für eine Klasse erstellen
create-token = Token erstellen
a-token-lets-one = Mit einem Token kann eine Person oder ein Gerät deine Knoten oder den Pool nutzen.
make-one-for-yourself = Erstelle eines für dich oder füge eine Namensliste ein, um für jeden Schüler eines zu erstellen.
no-tokens-yet = Noch keine Token
may-use = Darf nutzen
search-by-label-group = Nach Bezeichnung, Gruppe oder ID suchen
who-or-what-it = Für wen oder was es ist, etwa „Mein Handy“.
create-a-token = Ein Token erstellen
you-get-a-link = Du erhältst einen Link und einen QR-Code, die ein Gerät einrichten.
such-as-juniors-spring = Etwa „Jugend, Frühjahr“. Eine bestehende Gruppe wird ergänzt.
names = Namen
one-a-line-up = Einer je Zeile, bis zu 200. Aus einer Tabelle eingefügte Spalten sind in Ordnung.
each-name-gets-its = Jeder Name erhält sein eigenes Token, fertig zum Drucken oder Exportieren.
create-tokens-for-a = Token für eine Klasse erstellen
create-tokens = Token erstellen
on-a-ladder-this = Auf einer Rangliste sehen die Mitglieder dieser Gruppe gegenseitig ihre Wertungen aus gewerteten Partien.
on-a-ladder-the = Auf einer Rangliste sehen die Inhaber aller deiner Token gegenseitig ihre Wertungen aus gewerteten Partien.
take-the-ladder-down = Rangliste abschalten
keep-a-ladder = Eine Rangliste führen
ladder = Rangliste
groups = Gruppen
all = Alle
then-the-pool = dann den Pool
nothing = Nichts
