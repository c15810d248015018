<?xml version="1.0" encoding="UTF-8"?>
<DescriptorRecordSet LanguageCode="eng">
  <DescriptorRecord>
    <DescriptorUI>D009369</DescriptorUI>
    <DescriptorName><String>Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Cancer</String></Term>
      <Term><String>Tumors</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D009370</DescriptorUI>
    <DescriptorName><String>Neoplasms by Histologic Type</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D009371</DescriptorUI>
    <DescriptorName><String>Neoplasms by Site</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D007938</DescriptorUI>
    <DescriptorName><String>Leukemia</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.337</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D007951</DescriptorUI>
    <DescriptorName><String>Leukemia, Myeloid</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.337.539</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D015470</DescriptorUI>
    <DescriptorName><String>Leukemia, Myeloid, Acute</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.337.539.275</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Acute Myeloid Leukemia</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D009375</DescriptorUI>
    <DescriptorName><String>Neoplasms, Glandular and Epithelial</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.470</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D002277</DescriptorUI>
    <DescriptorName><String>Carcinoma</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.470.200</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D000230</DescriptorUI>
    <DescriptorName><String>Adenocarcinoma</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.470.200.025</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D006528</DescriptorUI>
    <DescriptorName><String>Carcinoma, Hepatocellular</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.470.200.025.255</TreeNumber>
      <TreeNumber>C04.588.274.623.160</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Hepatocellular Carcinoma</String></Term>
      <Term><String>Hepatoma</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D002292</DescriptorUI>
    <DescriptorName><String>Carcinoma, Renal Cell</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.470.200.025.390</TreeNumber>
      <TreeNumber>C04.588.945.947.535.160</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Renal Cell Carcinoma</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D018281</DescriptorUI>
    <DescriptorName><String>Cholangiocarcinoma</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.470.200.025.450</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D018302</DescriptorUI>
    <DescriptorName><String>Neoplasms, Neuroepithelial</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.470.670</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D005910</DescriptorUI>
    <DescriptorName><String>Glioma</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.470.670.380</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D001254</DescriptorUI>
    <DescriptorName><String>Astrocytoma</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.470.670.380.080</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D005909</DescriptorUI>
    <DescriptorName><String>Glioblastoma</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.470.670.380.080.335</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Glioblastoma Multiforme</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D018204</DescriptorUI>
    <DescriptorName><String>Neoplasms, Connective and Soft Tissue</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.450</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D012509</DescriptorUI>
    <DescriptorName><String>Sarcoma</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.450.795</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D012516</DescriptorUI>
    <DescriptorName><String>Osteosarcoma</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.450.795.620</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Osteogenic Sarcoma</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D054219</DescriptorUI>
    <DescriptorName><String>Neoplasms, Plasma Cell</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.595</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D009101</DescriptorUI>
    <DescriptorName><String>Multiple Myeloma</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.595.500</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D018326</DescriptorUI>
    <DescriptorName><String>Nevi and Melanomas</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.665</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D008545</DescriptorUI>
    <DescriptorName><String>Melanoma</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.557.665.510</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Malignant Melanoma</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D001943</DescriptorUI>
    <DescriptorName><String>Breast Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.180</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Breast Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D064726</DescriptorUI>
    <DescriptorName><String>Triple Negative Breast Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.180.788</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Triple Negative Breast Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D004067</DescriptorUI>
    <DescriptorName><String>Digestive System Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.274</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D005770</DescriptorUI>
    <DescriptorName><String>Gastrointestinal Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.274.476</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D004938</DescriptorUI>
    <DescriptorName><String>Esophageal Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.274.476.205</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Esophageal Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D007414</DescriptorUI>
    <DescriptorName><String>Intestinal Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.274.476.411</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D015179</DescriptorUI>
    <DescriptorName><String>Colorectal Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.274.476.411.307</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Colorectal Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D013274</DescriptorUI>
    <DescriptorName><String>Stomach Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.274.476.767</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Gastric Cancer</String></Term>
      <Term><String>Stomach Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D008113</DescriptorUI>
    <DescriptorName><String>Liver Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.274.623</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Liver Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D010190</DescriptorUI>
    <DescriptorName><String>Pancreatic Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.274.761</TreeNumber>
      <TreeNumber>C04.588.322.475</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Pancreatic Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D004701</DescriptorUI>
    <DescriptorName><String>Endocrine Gland Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.322</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D010051</DescriptorUI>
    <DescriptorName><String>Ovarian Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.322.455</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Ovarian Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D013964</DescriptorUI>
    <DescriptorName><String>Thyroid Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.322.894</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Thyroid Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D013899</DescriptorUI>
    <DescriptorName><String>Thoracic Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.894</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D012142</DescriptorUI>
    <DescriptorName><String>Respiratory Tract Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.894.797</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D008175</DescriptorUI>
    <DescriptorName><String>Lung Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.894.797.520</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Lung Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D001984</DescriptorUI>
    <DescriptorName><String>Bronchial Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.894.797.520.109</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D002283</DescriptorUI>
    <DescriptorName><String>Carcinoma, Bronchogenic</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.894.797.520.109.220</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D002289</DescriptorUI>
    <DescriptorName><String>Carcinoma, Non-Small-Cell Lung</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.894.797.520.109.220.249</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Non-Small Cell Lung Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D055752</DescriptorUI>
    <DescriptorName><String>Small Cell Lung Carcinoma</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.894.797.520.109.220.624</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Small Cell Lung Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D014565</DescriptorUI>
    <DescriptorName><String>Urogenital Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.945</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D005833</DescriptorUI>
    <DescriptorName><String>Genital Neoplasms, Female</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.945.418</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D014594</DescriptorUI>
    <DescriptorName><String>Uterine Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.945.418.948</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D002583</DescriptorUI>
    <DescriptorName><String>Uterine Cervical Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.945.418.948.850</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Cervical Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D005834</DescriptorUI>
    <DescriptorName><String>Genital Neoplasms, Male</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.945.440</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D011471</DescriptorUI>
    <DescriptorName><String>Prostatic Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.945.440.770</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Prostate Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D014571</DescriptorUI>
    <DescriptorName><String>Urologic Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.945.947</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D007680</DescriptorUI>
    <DescriptorName><String>Kidney Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.945.947.535</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Kidney Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D001749</DescriptorUI>
    <DescriptorName><String>Urinary Bladder Neoplasms</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C04.588.945.947.960</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Bladder Cancer</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D009422</DescriptorUI>
    <DescriptorName><String>Nervous System Diseases</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C10</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D019636</DescriptorUI>
    <DescriptorName><String>Neurodegenerative Diseases</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C10.574</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D024801</DescriptorUI>
    <DescriptorName><String>Tauopathies</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C10.574.945</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D000544</DescriptorUI>
    <DescriptorName><String>Alzheimer Disease</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C10.574.945.249</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Alzheimer's Disease</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D000080874</DescriptorUI>
    <DescriptorName><String>Synucleinopathies</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C10.574.928</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D010300</DescriptorUI>
    <DescriptorName><String>Parkinson Disease</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C10.574.928.750</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Parkinson's Disease</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D020271</DescriptorUI>
    <DescriptorName><String>Heredodegenerative Disorders, Nervous System</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C10.574.500</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D006816</DescriptorUI>
    <DescriptorName><String>Huntington Disease</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C10.574.500.497</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Huntington's Disease</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D002318</DescriptorUI>
    <DescriptorName><String>Cardiovascular Diseases</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C14</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D006331</DescriptorUI>
    <DescriptorName><String>Heart Diseases</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C14.280</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D006333</DescriptorUI>
    <DescriptorName><String>Heart Failure</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C14.280.434</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D017202</DescriptorUI>
    <DescriptorName><String>Myocardial Ischemia</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C14.280.647</TreeNumber>
      <TreeNumber>C14.907.585</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D003327</DescriptorUI>
    <DescriptorName><String>Coronary Disease</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C14.280.647.250</TreeNumber>
      <TreeNumber>C14.907.585.250</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D003324</DescriptorUI>
    <DescriptorName><String>Coronary Artery Disease</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C14.280.647.250.260</TreeNumber>
      <TreeNumber>C14.907.137.126.339</TreeNumber>
      <TreeNumber>C14.907.585.250.260</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D009203</DescriptorUI>
    <DescriptorName><String>Myocardial Infarction</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C14.280.647.500</TreeNumber>
      <TreeNumber>C14.907.585.500</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Heart Attack</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D014652</DescriptorUI>
    <DescriptorName><String>Vascular Diseases</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C14.907</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D001157</DescriptorUI>
    <DescriptorName><String>Arterial Occlusive Diseases</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C14.907.137</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D001161</DescriptorUI>
    <DescriptorName><String>Arteriosclerosis</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C14.907.137.126</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D050197</DescriptorUI>
    <DescriptorName><String>Atherosclerosis</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C14.907.137.126.307</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D004700</DescriptorUI>
    <DescriptorName><String>Endocrine System Diseases</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C19</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D003920</DescriptorUI>
    <DescriptorName><String>Diabetes Mellitus</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C19.246</TreeNumber>
    </TreeNumberList>
  </DescriptorRecord>
  <DescriptorRecord>
    <DescriptorUI>D003924</DescriptorUI>
    <DescriptorName><String>Diabetes Mellitus, Type 2</String></DescriptorName>
    <TreeNumberList>
      <TreeNumber>C19.246.300</TreeNumber>
    </TreeNumberList>
    <ConceptList><Concept><TermList>
      <Term><String>Type 2 Diabetes</String></Term>
    </TermList></Concept></ConceptList>
  </DescriptorRecord>
</DescriptorRecordSet>
