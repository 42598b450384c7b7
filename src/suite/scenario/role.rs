/// What a scenario is about, and so what kind of program can play it.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
#[non_exhaustive]
pub enum Role {
    Sink,
    /// A sink that writes a series of files.
    RollingSink,
    /// A sink that hands its records to a Singer target.
    Bridge,
    CsvSource,
    /// A source of local files, in any format.
    FileSource,
    HttpSource,
    SftpSource,
    Pipeline,
}

impl Role {
    /// The roles that an adapter file can name, with their names and meanings.
    pub(crate) const DECLARABLE: [(Self, &'static str, &'static str); 6] = [
        (Self::Sink, "sink", "It is a sink. This goes without saying, unless it also declares a source or `pipeline`"),
        (Self::CsvSource, "csv_source", "It is a CSV source"),
        (Self::FileSource, "file_source", "It is a source of local files"),
        (Self::HttpSource, "http_source", "It is a file source that reads a URL"),
        (Self::SftpSource, "sftp_source", "It is an SFTP source"),
        (Self::Pipeline, "pipeline", "It runs pipelines"),
    ];

    pub(crate) fn is_sink(self) -> bool {
        matches!(self, Self::Sink | Self::RollingSink | Self::Bridge)
    }

    pub(crate) fn is_source(self) -> bool {
        matches!(self, Self::CsvSource | Self::FileSource | Self::HttpSource | Self::SftpSource)
    }

    /// The role that an adapter declares in order to play this one. Rolling and bridging are features of a sink.
    pub(crate) fn as_declared(self) -> Self {
        if self.is_sink() { Self::Sink } else { self }
    }

    /// As an adapter file spells it.
    pub(crate) fn name(self) -> &'static str {
        Self::DECLARABLE.iter().find(|(role, ..)| *role == self.as_declared()).map_or("", |(_, name, _)| name)
    }

    /// Whether this build can play it.
    pub(crate) fn is_built_in(self) -> bool {
        self != Self::SftpSource || cfg!(feature = "sftp")
    }
}
