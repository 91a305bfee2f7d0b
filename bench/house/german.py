"""The German house. A group's suffix is its gender, so that a sentence's articles still fit."""

from house.language import Device, Language, devices

GERMAN = Language(
    code="de",
    floors={
        "Erdgeschoss": [
            "Küche", "Wohnzimmer", "Esszimmer", "Flur", "Eingang", "Garage", "Garten", "Werkstatt",
        ],
        "Obergeschoss": ["Schlafzimmer", "Büro", "Bad", "Kinderzimmer", "Ankleide", "Balkon"],
    },
    alike=[
        ["Wohnzimmer", "Esszimmer", "Schlafzimmer", "Büro", "Bad", "Kinderzimmer"],
        ["Küche", "Garage", "Werkstatt", "Ankleide"],
        ["Flur", "Eingang", "Garten"],
        ["Balkon"],
        ["Erdgeschoss", "Obergeschoss"],
    ],
    satellites=["Küche", "Wohnzimmer", "Schlafzimmer", "Büro"],
    devices=devices({
        "light/f": "Schlafzimmerlampe @ Schlafzimmer, Stehlampe @ Wohnzimmer, Leselampe @ Büro, "
        "Deckenleuchte @ Küche, Spiegelleuchte @ Bad, Lichterkette @ Kinderzimmer, "
        "Hängelampe @ Esszimmer, Wandleuchte @ Flur",
        "fan/m": "Deckenventilator @ Wohnzimmer, Turmventilator @ Schlafzimmer, Abzug @ Küche",
        "climate/n": "Wohnzimmerthermostat @ Wohnzimmer, Heizgerät @ Bad, Klimagerät @ Büro",
        "media_player/m": "TV @ Wohnzimmer, Fernseher @ Küche, Beamer @ Schlafzimmer, "
        "Sonos @ Werkstatt",
        "media_player/f": "Soundbar @ Wohnzimmer, Stereoanlage @ Büro, Musikbox @ Küche",
        "cover/m": "Vorhang links @ Wohnzimmer, Vorhang rechts @ Wohnzimmer, Raffstore @ Büro",
        "cover/n": "Rollo links @ Schlafzimmer, Rollo rechts @ Schlafzimmer, Rollo vorn @ Küche, "
        "Dachfenster @ Bad",
        "lock/f": "Haustür @ Eingang, Terrassentür @ Esszimmer, Hintertür @ Flur",
        "valve/n": "Hauptventil @ Werkstatt, Gartenventil @ Garten",
        "vacuum/m": "Rover @ Flur, Robbi @ Schlafzimmer",
        "lawn_mower/n": "Schaf, Mähmonster",
        "scene/m": "Partymodus, Kinoabend, Kerzenschein",
        "script/f": "Batteriewarnung, Morgenroutine, Nachtruhe",
        "sensor/f": "Außentemperatur, Luftfeuchtigkeit, Solarleistung",
        "binary_sensor/m": "Bewegungsmelder @ Flur, Bürosensor @ Büro",
        "person": "Thomas, Anna, Jonas",
        "todo": "Haushalt, To-Do, Baumarkt, Urlaub",
        "weather": "Berlin, Los Angeles, Wien",
    }),
    added=Device("Lavalampe", "light/f", "Kinderzimmer"),
    absent={
        "Küchenlampe": "light/f", "Flurlampe": "light/f", "Garagentor": "cover/n",
        "Fenster": "cover/n", "Schlafzimmerfenster": "cover/n",
    },
    texts={
        "name": ["Pizza", "Nudeln", "Eier", "Tee", "Wäsche", "Reis", "Brot", "Training"],
        "item": [
            "Milch", "Putzen", "Äpfel", "Olivenöl", "Batterien", "grüne Bohnen", "Kaffee",
            "Briefmarken", "Hundefutter", "Mehl", "Reifen wechseln", "saure Sahne",
        ],
        "search_query": [
            "Diese Drombuschs", "Sommerhits", "Led Zeppelin", "Hobbylos", "Enter Sandman",
            "Planet der Affen", "Tatort", "Nina Hagen", "Kraftwerk", "Fest und Flauschig",
        ],
        "message": ["das Abendessen ist fertig", "das Taxi wartet", "wir fahren gleich los"],
    },
    colours={"red": "rot", "blue": "blau", "green": "grün", "yellow": "gelb", "purple": "lila"},
    units={
        "hours": ("Stunde", "Stunden"),
        "minutes": ("Minute", "Minuten"),
        "seconds": ("Sekunde", "Sekunden"),
    },
    numerals={2: "zwei", 3: "drei", 5: "fünf", 10: "zehn", 15: "fünfzehn", 20: "zwanzig"},
    here=r"\b(hier|diese[mns] (raum|zimmer|bereich))\b",
    everywhere=r"\b(alle|sämtliche|überall)\b",
    confirmations={
        "HassStartTimer": "Timer gestartet.",
        "HassCancelTimer": "Timer gestoppt.",
        "HassListAddItem": "Steht auf der Liste.",
        "HassShoppingListAddItem": "Steht auf der Liste.",
        "HassNevermind": "In Ordnung.",
        "*": "Erledigt.",
    },
    report="Ich habe nachgesehen: {}.",
    failure="Das hat leider nicht geklappt.",
    # Commands that end in an infinitive, as in "das Licht ausschalten".
    imperative=r"(?!(lass|schick|befehl|sag|mach|stell|setz|start)).* \w*(schalten|machen|stellen"
    r"|setzen|starten|stoppen|ändern|spielen|dimmen|halten|ieren|längern|kürzen|ringern|fügen)$",
    twists={
        "negation": ["nicht {}", "bitte nicht {}", "auf keinen Fall {}", "niemals {}"],
        "condition": ["{}, wenn niemand da ist", "falls es regnet, {}", "{}, sobald es dunkel ist"],
        "question": ["soll ich {}?", "warum wolltest du {}?", "wer darf {}?"],
        "second command": ["{} und {}", "{}, danach {}"],
    },
    unknown_devices=["Aquariumpumpe", "Discokugel", "Hoflaterne", "Eismaschine"],
    unknown_rooms=["Gewächshaus", "Atelier", "Bootshaus", "Gartenhaus"],
)  # fmt: skip
